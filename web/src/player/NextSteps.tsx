export function NextSteps({ gca }: { gca: boolean }) {
  return (
    <>
      <details open>
        <summary>Then, in {gca ? "GCA" : "GCS"}</summary>
        {gca ? (
          <ol>
            <li>Open the copy in GCA 5, and keep your original until you have seen it load.</li>
            <li>
              GLAIVE's figures are in each item's notes. Roll those in place of the stock ones.
            </li>
            <li>When your ST or gear changes, bring the sheet back here.</li>
          </ol>
        ) : (
          <ol>
            <li>Open the copy in GCS 5.43 or later, and play from it.</li>
            <li>
              Your attacks now roll GLAIVE's damage, which follows your ST. A sheet from before GCS
              4.30 gets fixed figures instead, for the GCS that saved it.
            </li>
            <li>For a new weapon, or to refresh reach and range, bring the sheet back here.</li>
          </ol>
        )}
      </details>
      <details>
        <summary>Then, in Foundry</summary>
        <ol>
          {gca ? (
            <li>Open the copy in GCA 5, and export it for Foundry as usual.</li>
          ) : (
            <li>If you change the copy, save it in GCS first: Foundry reads the saved figures.</li>
          )}
          <li>Open your actor in the GURPS system, press Import, and choose that file.</li>
        </ol>
      </details>
    </>
  );
}
