// The HTTP client: requests with timeouts and retries, and the event stream of scenes.
import { last } from "../../web/static/helpers.js";
import { LINK, Tab } from "./helpers.js";

const Api = (() => {
  // In milliseconds. The server is asked for a sign of life every second.
  const [RETRY, PATIENCE, LONG_PATIENCE, SILENCE] = [1000, 3000, 120000, 4000];
  const UNANSWERED = { error: "The referee's machine does not answer.", unanswered: true };
  // `at` is the fight that the referee looks at in place of the table's. It is null until that is settled.
  let at = Tab.get("at"), reconnect;
  const addressOf = (route) => `${LINK}api/${route}${at ? `${route.includes("?") ? "&" : "?"}at=${at}` : ""}`;

  // 0 goes back to the table, and then wherever it goes.
  function lookAt(fight) {
    const was = at ?? 0;
    Tab.set("at", (at = fight));
    if (fight !== was) reconnect();
  }

  // A new tab begins at the file's current fight, and one that the table has come to goes on with it.
  function isWanted({ fight, table }) {
    if (at === null) lookAt(table?.current ?? 0);
    if (at && at === table?.fight) lookAt(0);
    return !at || at === fight;
  }

  // Gives what `read` makes of the response, or throws the server's { error, hint }.
  async function request(route, body, read, { patience, stop = new AbortController() }) {
    const timer = setTimeout(() => stop.abort(), patience);
    let response, reply;
    try {
      const sent = body && { method: "POST", body: JSON.stringify(body) };
      response = await fetch(addressOf(route), { ...sent, signal: stop.signal });
      reply = await (response.ok ? read(response) : response.json());
    } catch {
      throw UNANSWERED;
    } finally {
      clearTimeout(timer);
    }
    if (!response.ok) throw { ...reply, status: response.status };
    return reply;
  }

  const json = (response) => response.json();
  const ask = (route, body, stop) => request(route, body, json, { patience: LONG_PATIENCE, stop });

  async function tell(route, body) {
    const once = () => request(route, body, json, { patience: PATIENCE });
    const again = () => once().catch((failure) => Promise.reject({ ...failure, retried: true }));
    return once().catch((failure) => (failure.unanswered ? again() : Promise.reject(failure)));
  }

  function download(route) {
    const read = async (response) => ({
      name: decodeURIComponent(last(response.headers.get("Content-Disposition").split("''"))),
      text: await response.text(),
    });
    return request(route, undefined, read, { patience: LONG_PATIENCE });
  }

  // `status` is told "live", "lost" or "withdrawn". `trouble` is told why the log cannot be used, or null.
  function listen(scene, status, trouble) {
    let source, timer, over = false;

    function expect(time, then) {
      clearTimeout(timer);
      timer = setTimeout(then, time);
    }

    function heard() {
      status("live");
      expect(SILENCE, () => (status("lost"), connect()));
    }

    function end() {
      over = true;
      connect();
      status("withdrawn");
    }

    // A stream that stalls says nothing, and a hidden tab's takes up a connection.
    function connect() {
      source?.close();
      clearTimeout(timer);
      if (over || document.hidden) return;
      source = new EventSource(addressOf("events?alive=1"));
      source.addEventListener("scene", ({ data }) => {
        const next = JSON.parse(data);
        heard();
        trouble(null);
        if (isWanted(next)) scene(next);
      });
      source.addEventListener("trouble", ({ data }) => (heard(), trouble(JSON.parse(data))));
      source.addEventListener("alive", heard);
      source.addEventListener("withdrawn", end);
      source.onerror = ({ target }) => {
        // When Back returns to the page, WebKit reports an error on the stream that was closed on leaving.
        if (target !== source) return;
        const refused = source.readyState === EventSource.CLOSED;
        source.close();
        status("lost");
        expect(RETRY, connect);
        if (refused) tell("scene").catch((failure) => (failure.status === 401 ? end() : failure.status && lookAt(0)));
      };
      expect(SILENCE, () => (status("lost"), connect()));
    }

    document.addEventListener("visibilitychange", connect);
    addEventListener("online", (reconnect = connect));
    connect();
  }

  return { ask, tell, download, listen, lookAt };
})();

export { Api };
