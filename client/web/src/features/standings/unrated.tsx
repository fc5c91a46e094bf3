// Why a match changes no rating.

export const UnratedNote = ({ why }: { why?: string | null }) =>
  why ? (
    <p class="muted unrated">
      <strong>Unrated.</strong> {why}.
    </p>
  ) : null;
