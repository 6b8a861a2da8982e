import { Checkbox, Textarea, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { answer, api } from "../api/client";
import type { ElementView, VersionedGroup } from "../api/types";
import { changeFlow, useFlow } from "../state/flow";
import { within } from "../state/model";
import { FormDialog } from "../widgets/FormDialog";

/** @param at undefined for the first commit, which starts version control */
export function CommitDialog({ group, at, onClose }: { group: ElementView; at?: VersionedGroup; onClose: () => void }) {
  const [bucket, setBucket] = useInputState("flows");
  const [flow, setFlow] = useInputState(group.name);
  const [comments, setComments] = useInputState("");
  const [force, setForce] = useInputState(false);
  const [allowPlainSecrets, setAllowPlainSecrets] = useInputState(false);
  const mayHoldSecret = within(useFlow(), group).some(({ problems }) =>
    problems.some(({ rule }) => rule === "plain-secret"),
  );
  const params = { path: { id: group.id } };
  const commit = () =>
    changeFlow(() =>
      at
        ? answer(
            api.POST("/api/versioned-groups/{id}/commits", { params, body: { comments, force, allowPlainSecrets } }),
          )
        : answer(
            api.POST("/api/versioned-groups/{id}", { params, body: { bucket, flow, comments, allowPlainSecrets } }),
          ),
    );
  return (
    <FormDialog
      title={at ? `Commit version ${at.latest + 1}` : "Start version control"}
      action="Commit"
      onSubmit={commit}
      onClose={onClose}
    >
      {!at && (
        <>
          <TextInput
            label="Bucket"
            description="A folder of flows. It is made if it is new."
            value={bucket}
            onChange={setBucket}
          />
          <TextInput label="Flow" value={flow} onChange={setFlow} />
        </>
      )}
      <Textarea label="Comments" data-autofocus rows={3} value={comments} onChange={setComments} />
      {at && at.latest > at.version && (
        <Checkbox
          label={`Leave out what was committed after version ${at.version}`}
          checked={force}
          onChange={setForce}
        />
      )}
      {mayHoldSecret && (
        <Checkbox
          label="What lint takes for a secret is none, and may stay in git"
          checked={allowPlainSecrets}
          onChange={setAllowPlainSecrets}
        />
      )}
    </FormDialog>
  );
}
