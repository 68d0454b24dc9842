// Talking to the server: the stream of scenes, and requests that are safe to send again.
"use strict";

var Wire = (() => {
  const [RETRY, TRIES, PATIENCE, SILENCE] = [1000, 5, 15000, 35000];
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  // crypto.randomUUID is missing on plain HTTP.
  const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

  // Gives the reply, or throws the server's { error, hint }.
  async function ask(route, body, tries = 1) {
    let response, reply;
    try {
      const sent = body && { method: "POST", body: JSON.stringify(body) };
      response = await fetch(`api/${route}`, { ...sent, signal: AbortSignal.timeout(PATIENCE) });
      reply = await response.json();
    } catch {
      if (tries > 1) return pause(RETRY).then(() => ask(route, body, tries - 1));
      throw { error: "The referee's machine does not answer.", hint: "See the log before you try again." };
    }
    if (!response.ok) throw { ...reply, status: response.status };
    return reply;
  }

  // Every try carries the same key, so the server acts on only one of them.
  const act = (route, body) => ask(route, { ...body, key: freshKey() }, TRIES);

  function listen({ scene, lost, withdrawn }) {
    let source, timer, over = false;

    function hangUp() {
      source?.close();
      clearTimeout(timer);
    }

    function expect(time) {
      clearTimeout(timer);
      timer = setTimeout(connect, time);
    }

    function end() {
      over = true;
      hangUp();
      withdrawn();
    }

    // A sleeping phone's stream dies without a word, and a hidden tab's takes up a connection.
    function connect() {
      hangUp();
      if (over || document.hidden) return;
      source = new EventSource("api/events");
      source.addEventListener("scene", ({ data }) => (expect(SILENCE), scene(JSON.parse(data))));
      source.addEventListener("alive", () => expect(SILENCE));
      source.addEventListener("withdrawn", end);
      source.onerror = () => {
        const refused = source.readyState === EventSource.CLOSED;
        hangUp();
        lost();
        expect(RETRY);
        if (refused) ask("scene").catch(({ status }) => status === 401 && end());
      };
      expect(SILENCE);
    }

    document.addEventListener("visibilitychange", connect);
    addEventListener("online", connect);
    connect();
  }

  return { ask, act, listen };
})();
