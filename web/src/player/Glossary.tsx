const TERMS = {
  Stock: "What your sheet says without GLAIVE.",
  Ready: "Seconds that you need after the attack before the weapon is ready again.",
  Reach: "The longest, in yards. C is close combat.",
  Range: "Half-damage and maximum range, in yards.",
  "SS, Acc": "Snap Shot and Accuracy.",
  "Wield ST": "How hard the weapon is to handle. It is measured against your Load ST.",
  "skill -2": "The weapon is too heavy, or the bow too strong, for you.",
  "limit 4d": "The most that a blade of this length can do by impaling.",
  "mapping, inferred, override": "We knew the item; we guessed from its attacks; you told us.",
};

export function Glossary() {
  return (
    <section class="card" aria-labelledby="glossary">
      <h2 id="glossary">Reading the figures</h2>
      <dl class="glossary">
        {Object.entries(TERMS).map(([term, meaning]) => (
          <div key={term}>
            <dt>{term}</dt> <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
