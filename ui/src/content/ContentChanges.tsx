import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Loaded } from "../widgets/Loaded";
import { Notice } from "../widgets/Notice";
import { changedLines } from "./changes";
import classes from "./content.module.css";
import { type Format, viewOf } from "./paths";

const SIGNS = { removed: "−", added: "+", same: " ", gap: "" };
const TONES = { removed: "bad", added: "good", same: undefined, gap: undefined };

/** Records are compared as indented JSON, which shows the field that changed, whatever their formats. */
async function compare(paths: [string, string], signal: AbortSignal) {
  const both = (format: Format) =>
    Promise.all([viewOf(paths[0], { format }, signal), viewOf(paths[1], { format }, signal)]);
  const records = await both("JSON");
  const asRecords = records.every(({ problem }) => !problem);
  const [before, after] = asRecords ? records : await both("TEXT");
  const lines = changedLines(before.text ?? "", after.text ?? "");
  return { lines, asRecords, isPartial: before.truncated || after.truncated };
}

/** The lines in which two contents differ. */
export function ContentChanges({ before, after }: { before: string; after: string }) {
  const query = useQuery({
    queryKey: ["content changes", before, after],
    queryFn: ({ signal }) => compare([before, after], signal),
    gcTime: 0,
  });
  return (
    <div className={classes.viewer}>
      <Loaded query={query}>
        {({ lines, asRecords, isPartial }) => (
          <>
            {isPartial && <Notice>Only the start of the content is compared.</Notice>}
            {!lines && <Text c="dimmed">Too much differs to show line by line. See Before and After.</Text>}
            {lines?.length === 0 && <Text c="dimmed">The {asRecords ? "records are" : "text is"} the same.</Text>}
            {!!lines?.length && (
              <section className={classes.sheet} aria-label="Changes to the content">
                {[...lines.entries()].map(([number, { change, text }]) => (
                  <div key={number} className={classes.line} data-tone={TONES[change]}>
                    <span>{SIGNS[change]}</span>
                    {change === "gap" ? "⋯" : text}
                  </div>
                ))}
              </section>
            )}
          </>
        )}
      </Loaded>
    </div>
  );
}
