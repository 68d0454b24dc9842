"""A program on a real pseudo-terminal, and the screen that it draws."""

import pexpect
import pyte

ENTER, TAB, UP, CTRL_C, CTRL_D, CTRL_U = "\r", "\t", "\x1b[A", "\x03", "\x04", "\x15"
_PATIENCE = 60


class Terminal:
    def __init__(self, sandlog, command, *arguments, env=None, **options):
        self.screen = pyte.Screen(100, 200)
        self.output = ""
        """Everything that was ever written, including what has since been drawn over."""
        self.keys = 0
        self.process = pexpect.spawn(
            command,
            list(arguments),
            cwd=sandlog.folder,
            env=sandlog.env | {"TERM": "xterm", "LC_ALL": "C.UTF-8"} | (env or {}),
            dimensions=(self.screen.lines, self.screen.columns),
            encoding="utf-8",
            **options,
        )
        self.process.delaybeforesend = None
        # This answers a program that asks where the cursor is.
        self.screen.write_process_input = self.process.send
        self._stream = pyte.Stream(self.screen)

    @property
    def text(self):
        return "\n".join(filter(None, map(self._row, range(self.screen.lines))))

    @property
    def row(self):
        """The row that the cursor is on."""
        return self._row(self.screen.cursor.y)

    @property
    def below(self):
        """The rows under the cursor: a menu, and the bar."""
        rows = map(self._row, range(self.screen.cursor.y + 1, self.screen.lines))
        return [row.strip() for row in rows if row]

    def press(self, keys):
        self.keys += len(keys)
        self.process.send(keys)
        return self

    def until(self, condition):
        while not condition():
            try:
                self._take(self.process.read_nonblocking(65536, _PATIENCE))
            except (pexpect.TIMEOUT, pexpect.EOF):
                raise AssertionError(f"The screen stayed at:\n{self.text}") from None
        return self

    def shows(self, words):
        return self.until(lambda: words in self.text)

    def at(self, row):
        return self.until(lambda: self.row == row)

    def finish(self):
        """Wait for the program to end, and give its exit status."""
        self.process.expect(pexpect.EOF, timeout=_PATIENCE)
        self._take(self.process.before)
        return self.process.wait()

    def _take(self, data):
        self.output += data
        self._stream.feed(data)

    def _row(self, y):
        cells = self.screen.buffer[y]
        return "".join(cells[x].data for x in range(max(cells, default=-1) + 1)).rstrip()


class Prompt(Terminal):
    def ready(self, bar):
        """Wait for an empty prompt, over a bar that holds these words."""
        return self.until(lambda: self.row == ">" and bar in "".join(self.below[-1:]))

    def enter(self, line, then):
        return self.press(line + ENTER).shows(then).ready("·")

    def offers(self, typed, *expected):
        self.press(typed)
        self.until(lambda: [row.split()[0] for row in self.below[:-1]] == list(expected))
        return self.press(CTRL_U).at(">")
