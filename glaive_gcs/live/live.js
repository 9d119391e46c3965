// GLAIVE's formulas, for GCS 5.43 or later to run inside a library entry.
//
// script.py joins the sections that an entry needs after two constants that hold only numbers:
// `rules`, and `attacks` with one object for each attack. A key that is absent means 0.
// Comments and indentation are dropped and lines are joined, so end each statement with `;`.
// GCS fills placeholders before it runs a script, so the at sign must not appear here.
// This mirrors glaive_gcs/rules; the tests have the real GCS compare the two.

// == wielder
// The core is exact, so a float within a hair of a boundary counts as on it.
const floor = x => Math.floor(x + 1e-9);
const ceil = x => Math.ceil(x - 1e-9);
const within = (a, b) => a <= b + 1e-9;
const held = entity.exists;
const item = self.attachedTo ?? self;
const sm = held ? entity.sizeModifier : rules.sm ?? 0;
const upScale = steps => [1, 1.5, 2, 3, 5, 7][steps % 6] * Math.pow(10, Math.floor(steps / 6));
const scale = sm < 0 ? 1 / upScale(-sm) : upScale(sm);
const stated = held && rules.sheetHeight ? entity.heightInInches / 12 : 0;
const height = stated > 0 ? stated : 6 * scale;
const arm = height / 2;
// Scripts are not told the progression, but only Knowing Your Own Strength gives 1d-11 at ST 1.
const logLift = held && dice.modifier(entity.thrustFor(1)) == -11;
// From Lifting ST, because the sheet's Basic Lift drops when the character is tired.
function loadAt(st) {
  if (rules.third) return st * scale;
  st = floor(st);
  if (st < 1) return 0;
  let lift = st * st / 5;
  if (logLift) {
    const decades = Math.max(floor(st / 10) - 1, 0), tenths = st <= 6 ? 10 : 1;
    lift = Math.round(2 * Math.pow(10, st / 10 - decades) * tenths) / tenths;
    lift *= Math.pow(10, decades);
  }
  return (lift >= 10 ? floor(lift + 0.5) : lift) / 2;
}
const striking = held ? entity.strikingStrength : rules.st;
const lifting = held ? entity.liftingStrength : rules.st;
const combatSt = a => Math.max(0, (a.byLifting ? lifting : striking) + (a.stAdd ?? 0)) * (1 + (a.stGain ?? 0));
const ownLoad = loadAt(lifting);
const level = a => held ? (self.attachedTo ? self : item.weapons[a.row ?? 0])?.level : undefined;
function basicThrust(st) {
  if (st < 19) return [1, floor((st - 1) / 2) - 6, 6];
  const steps = floor((st - 11 - (st > 50) - (st > 79 ? 1 + floor((st - 80) / 5) : 0)) / 2);
  return [floor(steps / 4) + 1, steps % 4 - 1, 6];
}
// Reduced to dice before the bonus, which GCS follows with those of quality and traits.
function roll(base, add, a) {
  let [count, rest, sides] = base;
  rest += add;
  if (sides == 6 && rest > 0) {
    count += 2 * floor(rest / 7) + floor(rest % 7 / 3);
    rest = rest % 7 % 3;
  }
  return dice.from(count, sides, rest + (a.bonus ?? 0), 1);
}
// Whether its name, or the size it was made for, explains this multiple of a human's measure.
function explained(a, ratio) {
  const size = a.sized ? a.madeFor ?? 0 : sm;
  return ratio > 1 ? size > 0 || a.larger : size < 0 || a.smaller;
}
// A giant's weapon is told by its weight, as on any sheet, unless its length is given.
function madeAt(a) {
  if (a.length && a.humanLength) {
    return explained(a, a.length / a.humanLength) ? a.length / a.humanLength : 1;
  }
  const ratio = item.weight / a.humanWeight || 1;
  return explained(a, ratio) && (within(2, ratio) || within(ratio, 0.5)) ? Math.cbrt(ratio) : 1;
}
const lengthOf = a => a.length ?? a.humanLength * madeAt(a);
const missileOf = (a, power) => a.chosen ?? a.missile * Math.pow(madeAt(a), power);
// The row of the Wield ST table, or -1 beyond it.
function grasp(a, weight, load) {
  const wield = Math.max(0, weight * a.wieldPerLb + (a.wieldModifier ?? 0));
  const strain = [1, 1.5, 2, 3].findIndex(most => within(wield, load * most));
  const skill = (a.skill ?? 0) - (a.sized ? Math.abs((a.madeFor ?? 0) - sm) : 0);
  const r = {wield, load, strain, skill: skill + [0, 0, -2, -4][strain]};
  if (Math.min(combatSt(a), load) <= 0) r.unusable = "cannot be used";
  else if (a.forbidden && strain >= 0) r.unusable = "cannot be used";
  else if (strain < 0) r.unusable = "too heavy to use";
  return r;
}

// == blow
const effectOf = (length, unbalance) => (Math.min(length, arm) * unbalance + arm) * 1.5 / arm;
const thrustAdd = (a, weight) => Math.sqrt(2 * weight) * a.thrustFactor;
function swingAdd(a, weight) {
  const length = lengthOf(a), striking = a.whip && length > arm ? weight * arm / length : weight;
  return Math.sqrt(striking * effectOf(length, a.unbalance) * 2) * a.swingFactor;
}
function thrustAt(st) {
  st = Math.max(1, floor(st));
  if (!held || rules.basicDamage) return basicThrust(st);
  const spec = entity.thrustFor(st);
  return [dice.count(spec), dice.modifier(spec), dice.sides(spec)];
}
function blow(a, add) {
  const st = combatSt(a) * a.combat, capped = Math.min(add, floor(2 * st / 3));
  if (rules.detailedDamage) return roll(thrustAt(st + 2 * capped), 0, a);
  return roll(thrustAt(st), floor(capped), a);
}

// == melee
function melee(a) {
  const weight = item.weight, length = lengthOf(a), r = grasp(a, weight, ownLoad * a.load);
  const feet = a.fist ? arm : length * (a.centered ? 0.5 : 1) + arm / 2;
  const hexes = rules.roundUpReach && !within(feet, 2) && feet < 3 ? 1 : floor(feet / 3);
  r.reach = Math.max(0, (a.keepsReach ? 0 : hexes) + (a.reach ?? 0));
  if (r.unusable) return r;
  if (a.mustFit && within(2 * length, height)) {
    r.skill -= within(height, 2 * length) ? (a.shortSkill ? 0 : 1) : 2;
  }
  r.dice = blow(a, a.swing ? swingAdd(a, weight) : thrustAdd(a, weight));
  const swung = effectOf(length, a.tonfa ? 1 : a.unbalance) * 2 + Math.max(0, length - arm);
  let recovery = weight * Math.max(4, a.swing ? swung : 0) * [1, 1.5, 2, 3][r.strain], step = 4;
  const skill = rules.skillRecovery ? level(a) : undefined;
  if (skill !== undefined && rules.skillRecovery == 1) {
    recovery *= skill >= 10 ? 1 - Math.min(skill - 10, 10) / 20 : 1 + (10 - skill) / 10;
  } else if (skill !== undefined) step = Math.max(1, ceil(skill / 3));
  const penalty = recovery / r.load;
  const counted = [penalty, floor(penalty), Math.max(1, ceil(penalty))][rules.readying ?? 0];
  r.seconds = a.alwaysReady ? 0 : Math.max(0, ceil(counted / step) - 1);
  r.hasty = rules.readying && !a.alwaysReady ? r.seconds * step - counted : 0;
  if (rules.slowRecovery && r.seconds > 3) r.unusable = "too slow to use";
  if (a.fences && !within(1.5 * r.wield, r.load)) {
    r.remark = within(r.wield, r.load) ? "no fencing parry" : "too heavy to fence with";
  }
  return r;
}

// == thrown
function thrown(a) {
  const weight = a.missile ? missileOf(a, 3) : item.weight, r = grasp(a, weight, ownLoad * a.load);
  if (r.unusable) return r;
  const swung = a.swing ? swingAdd(a, weight) : 0, point = thrustAdd(a, weight);
  r.dice = blow(a, !a.swing ? point : rules.lowerThrownSwing ? Math.max(point, swung / 2) : swung);
  r.flight = () => {
    const ratio = weight / (rules.third ? r.load : 2 * r.load);
    const modifier = a.distances.find(row => within(ratio, row[0]))[1];
    const st = rules.third ? combatSt(a) : held ? entity.throwingStrength : rules.st;
    const human = Math.max(weight, explained(a, 0) ? a.missile ?? a.humanWeight : 0);
    let divisor = !rules.tinyCut || !within(human, 1) ? 1 : within(human, 0.5) ? 3 : 2;
    if (rules.tinyCut && !within(0.25, human)) {
      let n = 0;
      while (n < 20 && !within(1, human * [10, 20, 50][n % 3] * Math.pow(10, floor(n / 3)))) n++;
      divisor = upScale(4 + n);
    }
    const length = a.missile ? (a.missileLength ?? 0) * madeAt(a) : lengthOf(a);
    const long = !within(2 * length, height), share = rules.indirectFire ? 0.5 : 2 / 3;
    return {yards: Math.max(0, st) * a.lever * modifier / divisor, share, ss: +long, acc: -long};
  };
  return r;
}

// == sling
function sling(a) {
  const load = ownLoad * a.load, stone = a.chosen ?? Math.min(missileOf(a, 2), load / 100);
  const r = grasp(a, stone, load);
  if (!r.unusable && !within(stone, load / 100)) r.unusable = "too heavy to use";
  if (r.unusable) return r;
  const simple = () => roll(thrustAt(combatSt(a) * 1.25 * a.lever), 0, a);
  r.dice = rules.simpleSling ? simple() : blow(a, swingAdd(a, stone));
  r.flight = () => {
    const speed = Math.min(3 * load, lengthOf(a) * (level(a) ?? a.usualSkill));
    return {yards: speed * speed / 10, share: 0.5, ss: 0, acc: 0};
  };
  return r;
}

// == bow
const nearestRoot = x => floor((floor(Math.sqrt(4 * x)) + 1) / 2);
function drawingLoad(a) {
  if (a.crossbow || !held) return ownLoad;
  const strongbow = entity.hasTrait("Strongbow");
  const bonus = strongbow ? entity.skillLevel("Bow", "", false) - $dx.maximum : 0;
  return loadAt(lifting + Math.max(0, Math.min(2, floor(bonus))));
}
function bowDice(a, firing, squared) {
  if (!rules.missileWeight) return basicThrust(Math.max(1, nearestRoot(10 * firing)));
  const base = basicThrust(Math.max(1, nearestRoot(5 * Math.sqrt(squared))));
  const arrows = missileOf(a, 2) * 8;
  if (arrows == 1) return base;
  const mean = Math.max(0, 3.5 * base[0] + base[1]) * Math.sqrt(arrows);
  const count = Math.max(1, floor(mean * 2 / 7 + 0.5));
  return [count, floor(mean - 3.5 * count + 0.5), 6];
}
function bow(a) {
  const r = grasp(a, item.weight, ownLoad * a.load), own = loadAt(a.rating), length = lengthOf(a);
  if (r.unusable) return r;
  const legs = a.legwork && (a.crossbow || within(height, length));
  const archer = drawingLoad(a) * (legs ? 1.5 : 1);
  let firing = 2 * own;
  if (a.crossbow) {
    const row = [2 / 3, 1.5, 2, 2.5, 3, 3.5].findIndex(most => within(own, archer * most));
    r.remark = row < 0 ? "needs a winch" : `cock ${[1, 2, 3, 4, 6, 20][row]} s`;
  } else {
    r.drawn = [1, 1.5, 2, 2.5].findIndex(most => within(own, archer * most));
    if (r.drawn < 0) return {...r, unusable: "too strong to draw"};
    firing = within(1.5 * own, archer) ? 3 * own : archer * [2, 1.5, 1, 2 / 3][r.drawn];
    r.skill += [0, 0, -2, -4][r.drawn] - (legs ? 4 : 0);
  }
  const limit = rules.velocityCap ? 100 * firing : 4 * firing * firing;
  const squared = Math.min(Math.pow(firing / (4 * missileOf(a, 2)), 2), limit);
  r.dice = roll(bowDice(a, firing, squared), 0, a);
  const size = [1 / 2, 2 / 3, 1].filter(share => !within(length / height, share)).length;
  const aim = a.crossbow ? [0, 0] : [[0, -1], [1, 0], [3, 1], [5, 1]][size];
  r.flight = () => ({yards: squared / 10, share: 0.5, ss: aim[0], acc: aim[1]});
  return r;
}

// == damage
const result = methods[0](attacks[0]);
result.unusable ? "0" : result.dice;

// == flight
function flightWords(a, r) {
  let {yards, share, ss, acc} = r.flight();
  if (rules.drag) yards /= 1 + yards / 5000;
  yards *= 1 + (a.rangePercent ?? 0) / 100;
  ss += 12 + (a.ss ?? 0);
  acc = Math.max(0, acc + (a.acc ?? 0));
  for (const strain of [r.strain, r.drawn ?? 0]) {
    ss += [0, 1, 2, 4][strain];
    acc = floor(acc * [1, 0.5, 0, 0][strain]);
  }
  acc = Math.max(0, acc + (a.accBonus ?? 0));
  return `${floor(yards * share)}/${floor(yards)} yd, SS ${ss}, Acc ${acc} before bonuses`;
}

// == notes
const results = attacks.map((a, index) => methods[index](a));
const reaches = [...new Set(results.filter(r => "reach" in r).map(r => r.reach || "C"))];
function phrase(a, r) {
  const label = ["sw", "thr", "2H sw", "2H thr", "thrown", "shot"][a.label ?? 0];
  if (r.unusable) return `${label} ${r.unusable}`;
  const details = [
    "seconds" in r && `ready ${r.seconds} s${r.hasty ? " at " + r.hasty : ""}`,
    r.skill && `skill ${r.skill}`,
    "reach" in r && reaches.length > 1 && `reach ${r.reach || "C"}`,
    r.remark,
    r.flight && flightWords(a, r),
  ];
  return `${label}${held ? "" : " " + r.dice} (${details.filter(Boolean).join(", ")})`;
}
const wield = results[0].wield;
const parts = [`Wield ST ${wield < 0.1 ? +wield.toPrecision(3) : floor(wield * 100 + 0.5) / 100}`];
attacks.forEach((a, index) => parts.push(phrase(a, results[index])));
if (reaches.length == 1) parts.push(`reach ${reaches[0]}`);
const whom = held ? "" : ` for ST ${rules.st}${sm ? ", SM " + signedValue(sm) : ""}`;
`GLAIVE${whom}: ${[...new Set(parts)].join("; ")}`;
