// Lists the entries that changed a combatant's values, by comparing each frame with its parent.

function openTracing(frames) {
  const tokenOf = (frame, who) => frame.picture.tokens.find((token) => token.who === who);

  // Everything that the picture says of a combatant, by topic.
  const figures = (token) => new Map(token ? [
    ...(token.health ? [[token.health.field, token.health.text]] : []),
    ...token.badges.map(({ topic, text }) => [topic || text, text]),
    ...Object.entries(token.facts),
  ] : []);

  function ancestry(frame) {
    const line = [];
    for (let each = frame; each; each = frames[each.parent - 1]) if (!each.aside) line.push(each);
    return line.reverse();
  }

  // An explanation like those from Python, of some topics or, with none given, of them all.
  function trace(frame, who, topics) {
    const [steps, sources, rules] = [[], new Map(), new Map()];
    let before = new Map();
    for (const each of ancestry(frame)) {
      const after = figures(tokenOf(each, who));
      const changes = (topics ?? [...new Set([...before.keys(), ...after.keys()])])
        .filter((topic) => before.get(topic) !== after.get(topic))
        .map((topic) => ({ topic, before: before.get(topic), after: after.get(topic) }));
      before = after;
      if (!changes.length) continue;
      // The why of an entry that was played again is that of its copy, whose numbers may differ.
      const own = each.why.steps.find(({ seq }) => seq === each.seq) ?? {
        seq: each.seq,
        line: each.line,
        marks: ["played again"],
        reasons: each.text.map((text) => ({ text, sums: [], causes: [] })),
      };
      steps.push({ ...own, changes });
      for (const source of each.why.sources) sources.set(source.seq, source);
      for (const rule of each.why.rules) rules.set(rule.id, rule);
    }
    const cited = steps.flatMap((step) => step.reasons)
      .flatMap(({ sums, causes }) => [...sums.flatMap((sum) => sum.terms), ...causes]);
    const [ids, seqs] = [cited.map((part) => part.rule), cited.flatMap((part) => part.entries)]
      .map((some) => new Set(some));
    for (const { seq } of steps) seqs.delete(seq);
    return {
      subject: who,
      steps,
      sources: [...sources.values()].filter(({ seq }) => seqs.has(seq)).sort((a, b) => a.seq - b.seq),
      rules: [...rules.values()].filter(({ id }) => ids.has(id)),
    };
  }

  return { trace, tokenOf };
}

export { openTracing };
