// Talking to the server: the stream of scenes, and requests that are safe to send again.

const Wire = (() => {
  // In milliseconds. The server is asked for a sign of life every second.
  const [RETRY, PATIENCE, LONG_PATIENCE, SILENCE] = [1000, 3000, 120000, 4000];
  const UNANSWERED = { error: "The referee's machine does not answer.", unanswered: true };
  // crypto.randomUUID is missing on plain HTTP.
  const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  let doubtful = null;

  // Gives what `read` makes of the response, or throws the server's { error, hint }.
  async function request(route, body, read, { patience, stop = new AbortController() }) {
    const timer = setTimeout(() => stop.abort(), patience);
    let response, reply;
    try {
      const sent = body && { method: "POST", body: JSON.stringify(body) };
      response = await fetch(`api/${route}`, { ...sent, signal: stop.signal });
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
    return once().catch((failure) => (failure.unanswered ? once() : Promise.reject(failure)));
  }

  // Every try carries the same key, so the server acts on only one of them. So does the user's own
  // next try, after one that may or may not have arrived.
  async function act(route, body) {
    const deed = JSON.stringify([route, body]);
    const key = doubtful?.deed === deed ? doubtful.key : freshKey();
    doubtful = { deed, key };
    try {
      const done = await tell(route, { ...body, key });
      doubtful = null;
      return done;
    } catch (failure) {
      if (!failure.unanswered) doubtful = null;
      throw failure;
    }
  }

  function download(route) {
    const read = async (response) => ({
      name: decodeURIComponent(last(response.headers.get("Content-Disposition").split("''"))),
      text: await response.text(),
    });
    return request(route, undefined, read, { patience: LONG_PATIENCE });
  }

  // `status` is told "live", "lost" or "withdrawn".
  function listen(scene, status) {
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
      source = new EventSource("api/events?alive=1");
      source.addEventListener("scene", ({ data }) => (heard(), scene(JSON.parse(data))));
      source.addEventListener("alive", heard);
      source.addEventListener("withdrawn", end);
      source.onerror = () => {
        const refused = source.readyState === EventSource.CLOSED;
        source.close();
        status("lost");
        expect(RETRY, connect);
        if (refused) tell("scene").catch((failure) => failure.status === 401 && end());
      };
      expect(SILENCE, () => (status("lost"), connect()));
    }

    document.addEventListener("visibilitychange", connect);
    addEventListener("online", connect);
    connect();
  }

  return { ask, tell, act, download, listen };
})();
