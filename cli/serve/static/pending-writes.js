// Sends writes with an idempotency key, so that a retry cannot store anything twice.
// A `doubt` is a write whose outcome is not known yet, and its `deed` is its route and body.
import { Api } from "./api.js";
import { Tab } from "./helpers.js";
import { useState } from "./widgets.js";

const PendingWrites = (() => {
  const [MOST, TIME_TO_SEE] = [20, 8000];
  // crypto.randomUUID is missing on plain HTTP.
  const freshKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
  // Each is { deed, key, sending, landed }. `landed` is how things stood when it was found to be stored.
  let all = (Tab.get("doubts") ?? []).map(({ deed, key }) => ({ deed, key })), show = () => {};

  function keep(doubts) {
    Tab.set("doubts", (all = doubts.slice(-MOST)));
    show(all.filter(({ landed }) => landed).length);
  }
  const drop = (unwanted) => keep(all.filter((each) => !unwanted(each)));
  const dismiss = () => drop(({ landed }) => landed);

  // `state` is what the page had seen. It changes when the tap itself lands, so it is no part of the deed.
  async function send(route, body, state) {
    const deed = JSON.stringify([route, body]);
    const earlier = all.find((each) => each.deed === deed);
    const doubt = Object.assign(earlier ?? { deed, key: freshKey() }, { sending: true });
    keep([...all.filter((each) => each !== doubt && !each.landed), doubt]);
    try {
      const reply = await Api.tell(route, { ...state, ...body, key: doubt.key });
      drop((each) => each === doubt);
      return { ...reply, again: Boolean(earlier) };
    } catch (failure) {
      // A refusal says nothing of an earlier try, which may still be on its way.
      if (!earlier && !failure.retried && failure.status < 500) drop((each) => each === doubt);
      throw { ...failure, doubt };
    } finally {
      doubt.sending = false;
      if (all.includes(doubt)) check(doubt);
    }
  }

  async function check(doubt) {
    try {
      if (!(await Api.tell("sent", { key: doubt.key })).stored) return;
      const { fight, entries, when } = await Api.tell("scene");
      doubt.landed ??= { fight, entries, when, time: Date.now() };
      keep(all);
    } catch {
      // The next scene asks again.
    }
  }

  // Once the page has said that a tap landed, and play has gone on from there, the same tap is a new one.
  function review({ fight, entries, when }) {
    drop(({ landed }) => {
      const isLater = fight === landed?.fight && entries > landed.entries;
      return landed && ((isLater && when !== landed.when) ||
        ((isLater || fight !== landed.fight) && Date.now() - landed.time > TIME_TO_SEE));
    });
    all.filter(({ landed, sending }) => !landed && !sending).forEach(check);
  }

  // Whatever uses this is drawn again when a doubt is settled.
  function useLanded() {
    const [landed, setLanded] = useState(0);
    show = setLanded;
    return landed > 0;
  }

  return { send, review, dismiss, useLanded };
})();

export { PendingWrites };
