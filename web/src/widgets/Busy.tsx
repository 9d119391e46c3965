export interface Count {
  done: number;
  total: number;
}

/** The count is the bar's alone to announce, or a screen reader would read out every step. */
export function Busy({ doing, count }: { doing: string; count?: Count }) {
  return (
    <p class="row busy">
      {doing}…
      {count && (
        <>
          <progress aria-label={doing} value={count.done} max={count.total} />
          <span aria-hidden="true">
            {count.done} of {count.total}
          </span>
        </>
      )}
    </p>
  );
}
