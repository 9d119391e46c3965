// A stand-in for what GCS 5.44 shows to a script: `entity`, `self`, `dice`, `$dx`, `signedValue`.
// It has only what our scripts use, and reading anything else throws, where GCS would fail in silence.

const only = members => new Proxy(members, {
  get(target, key) {
    if (key in target) return target[key];
    throw new Error(`the stand-in for GCS has no ${String(key)}`);
  },
});

// GCS takes each of these as an integer, so a fraction would be lost.
function formatDice(count, sides, add) {
  if (![count, sides, add].every(Number.isInteger)) throw new Error(`dice ${[count, sides, add]}`);
  return `${count}d${sides == 6 ? "" : sides}${add > 0 ? "+" : ""}${add || ""}`;
}

const parseDice = text => /^(\d+)d(\d*)([-+]\d+)?/.exec(text) ?? [text, 0, 0, 0];

const dice = only({
  from: (count, sides, add, times = 1) => formatDice(count, sides, add) + (times == 1 ? "" : `x${times}`),
  count: text => Number(parseDice(text)[1]),
  sides: text => Number(parseDice(text)[2] || 6),
  modifier: text => Number(parseDice(text)[3] ?? 0),
});

const signedValue = number => (number < 0 ? "" : "+") + number;

// 1d-1, 1d, 1d+1, 1d+2, 2d-1 and so on.
const ladder = rung => [1 + (rung >> 2), 6, rung % 4 - 1];

const THRUST = {
  basic_set(st) {
    if (st <= 10) return [1, 6, Math.ceil(st / 2) - 7];
    const slowing = st >= 80 ? Math.floor(st / 5) - 14 : st > 50 ? 1 : 0;
    return ladder((st - 11 - slowing) >> 1);
  },
  knowing_your_own_strength: st => st <= 11 ? [1, 6, st - 12] : ladder(st - 11),
  phoenix_flame_d3(st) {
    if (st >= 10) return [(st >> 1) - 4, 3, st % 2];
    return st >= 7 ? [1, 3, Math.ceil(st / 2) - 5] : [1, 6, Math.ceil(st / 2) - 7];
  },
};

function entityFor(wielder, gear = [], traits = []) {
  if (!wielder) return only({exists: false});
  return only({
    exists: true,
    sizeModifier: wielder.sm,
    heightInInches: wielder.inches,
    strikingStrength: wielder.st + wielder.striking,
    liftingStrength: wielder.st + wielder.lifting,
    throwingStrength: wielder.st + wielder.throwing,
    thrustFor: st => formatDice(...THRUST[wielder.progression](Math.trunc(st))),
    findEquipment: name => gear.filter(item => !name || item.name == name),
    findTraits: () => traits,
    findSkills: () => [],
    hasTrait: name => name == "Strongbow" && wielder.strongbow,
    skillLevel(name, specialty, relative) {
      return name in wielder.skills && !specialty ? wielder.skills[name] - (relative ? wielder.dx : 0) : 0;
    },
  });
}

function weaponLevel(weapon, wielder) {
  const levels = (weapon.defaults ?? []).map(({type, name, modifier = 0}) => {
    const base = type == "dx" ? wielder?.dx : wielder?.skills[name];
    return base === undefined ? 0 : base + modifier;
  });
  return Math.max(0, ...levels);
}

// A script's value is its last expression.
const evaluate = (script, entity, self, $dx) => String(eval(script));

const isScript = base => base.includes("GLAIVE");

// Text with its placeholders filled and its scripts run.
const filled = (text, answers) => text.replace(/@([^@]+)@/g, (whole, key) => answers?.[key] ?? whole);
const resolved = (text, answers, run) =>
  filled(text, answers).replace(/<script>(.*?)<\/script>/gs, (_, script) => run(script));

// For each item and trait with attacks: the damage of its scripted rows, and each row's notes.
// With them, the notes of the other equipment as GCS shows them.
function resolveSheet(root, wielder) {
  const gear = [], traits = [], entity = entityFor(wielder, gear, traits);
  const run = self => script => evaluate(script, entity, self, only({maximum: wielder.dx}));
  const rows = [...root.equipment ?? [], ...root.traits ?? []].filter(row => !row.disabled);
  const owners = rows.map(row => {
    const owner = {name: row.description ?? row.name, weapons: row.children ? undefined : []};
    owner.notes = row.local_notes ?? "";
    owner.activeModifiers = (row.modifiers ?? []).filter(each => !each.disabled)
      .map(each => ({tags: [], ...each}));
    if (!row.description) return traits.push({...owner, level: row.levels}) && owner;
    Object.assign(owner, {equipped: !!row.equipped, weight: parseFloat(row.base_weight ?? 0)});
    return gear.push(owner) && owner;
  });
  const results = rows.map((row, at) => {
    const damage = [], own = [];
    for (const weapon of row.weapons ?? []) {
      const self = {attachedTo: only(owners[at]), level: weaponLevel(weapon, wielder), damage: ""};
      if (isScript(weapon.damage.base ?? "")) damage.push(self.damage = run(only(self))(weapon.damage.base));
      if (self.damage == "0") self.damage = "";
      const usageNotes = resolved(weapon.usage_notes ?? "", row.replacements, run(only(self)));
      own.push(usageNotes.trim());
      const {usage = "", hide: hidden = false, block, recoil} = weapon;
      owners[at].weapons.push(only({usage, hidden, usageNotes, block, recoil: recoil ?? ""}));
    }
    return {own, damage};
  });
  return {
    owners: results.filter((_, at) => rows[at].weapons),
    notes: (root.other_equipment ?? []).map(item => resolved(item.local_notes ?? "", {}, run())),
  };
}

// Each entry's notes, and the damage of its scripted rows. With no wielder, as a library shows them.
function resolve(entries, wielder) {
  const entity = entityFor(wielder), dx = wielder ? only({maximum: wielder.dx}) : undefined;
  return entries.map(entry => {
    const item = only({attachedTo: undefined, weight: parseFloat(entry.base_weight ?? 0), weapons: []});
    for (const weapon of entry.weapons) {
      item.weapons.push(only({attachedTo: item, level: weaponLevel(weapon, wielder), damage: ""}));
    }
    const [, notes] = /<script>(.*)<\/script>/s.exec(entry.local_notes);
    const damage = entry.weapons.flatMap(({damage: {base = ""}}, row) =>
      isScript(base) ? [item.weapons[row].damage = evaluate(base, entity, item.weapons[row], dx)] : []);
    return {notes: evaluate(notes, entity, item, dx), damage};
  });
}
