import { Anchor, Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { answer, api, urlOf } from "../api/client";
import type { ChangeKind, ElementView, FlowFormat, VersionedGroup } from "../api/types";
import { moment, words } from "../format";
import { openDialog } from "../state/dialog";
import { changeFlow, useFlow } from "../state/flow";
import { useCan } from "../state/session";
import { confirm } from "../widgets/confirm";
import { Loaded } from "../widgets/Loaded";
import { Notice } from "../widgets/Notice";
import { Section } from "../widgets/Section";
import { Tag, type Tone } from "../widgets/Tag";
import { CommitDialog } from "./CommitDialog";
import { isVersioned, useVersioned, VersionMark } from "./VersionMark";

const TONES: Record<ChangeKind, Tone> = { ADDED: "good", REMOVED: "bad", RENAMED: "accent", CHANGED: "accent" };

type Props = { group: ElementView; at: VersionedGroup };

const commit = (group: ElementView, at?: VersionedGroup) =>
  openDialog((close) => <CommitDialog group={group} at={at} onClose={close} />);

function Downloads({ urlFor }: { urlFor: (format: FlowFormat) => string }) {
  return (
    <Group gap={10}>
      <Anchor size="xs" href={urlFor("YAML")} download>
        YAML
      </Anchor>
      <Anchor size="xs" href={urlFor("NIFI")} download>
        NiFi JSON
      </Anchor>
    </Group>
  );
}

function LocalChanges({ group, at }: Props) {
  const { revision } = useFlow();
  const params = { path: { id: group.id } };
  const query = useQuery({
    queryKey: ["local changes", group.id, revision],
    queryFn: () => answer(api.GET("/api/versioned-groups/{id}/changes", { params })),
    gcTime: 0,
  });
  const revert = () =>
    confirm({
      title: "Revert the local changes",
      action: "Revert",
      danger: true,
      text: `${group.name} becomes version ${at.version} again.`,
      run: () => changeFlow(() => answer(api.POST("/api/versioned-groups/{id}/revert", { params }))),
    });
  const actions = useCan("EDITOR") && at.modified && (
    <Group gap={6}>
      <Button variant="default" onClick={revert}>
        Revert
      </Button>
      <Button onClick={() => commit(group, at)}>Commit</Button>
    </Group>
  );
  return (
    <Section title="Local changes" action={actions}>
      <Loaded query={query}>
        {({ changes }) =>
          changes.length === 0 ? (
            <Text c="dimmed">None.</Text>
          ) : (
            [...changes.entries()].map(([n, { kind, subject, details }]) => (
              <div key={n} style={{ overflowWrap: "anywhere" }}>
                <Tag tone={TONES[kind]}>{words(kind)}</Tag> {subject}
                <Text size="xs" ff="monospace" c="var(--ink-soft)" mt={4} style={{ whiteSpace: "pre-wrap" }}>
                  {details.join("\n")}
                </Text>
              </div>
            ))
          )
        }
      </Loaded>
    </Section>
  );
}

function History({ group, at }: Props) {
  const canEdit = useCan("EDITOR");
  const path = { bucket: at.bucket, flow: at.flow };
  const query = useQuery({
    queryKey: ["versions", path, at.latest],
    queryFn: () => answer(api.GET("/api/registry/buckets/{bucket}/flows/{flow}/versions", { params: { path } })),
  });
  const changeTo = (version: number) =>
    confirm({
      title: `Change to version ${version}`,
      action: "Change",
      danger: at.modified,
      text: `${at.modified ? "The local changes are dropped. " : ""}Only what differs restarts.`,
      run: () =>
        changeFlow(() =>
          answer(
            api.PUT("/api/versioned-groups/{id}/version", {
              params: { path: { id: group.id } },
              body: { version, discardChanges: at.modified },
            }),
          ),
        ),
    });
  return (
    <Section title="History">
      <Loaded query={query}>
        {({ versions }) =>
          versions.map(({ version, author, time, comments }) => (
            <div key={version}>
              <Group justify="space-between" h={24}>
                <Text fw={600}>Version {version}</Text>
                {version === at.version ? (
                  <Tag tone="good">In use</Tag>
                ) : (
                  canEdit && (
                    <Button variant="subtle" size="compact-xs" onClick={() => changeTo(version)}>
                      Change to {version}
                    </Button>
                  )
                )}
              </Group>
              <Text style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>{comments}</Text>
              <Group justify="space-between">
                <Text size="xs" c="dimmed">
                  {author} · {moment(time)}
                </Text>
                <Downloads
                  urlFor={(format) =>
                    urlOf(
                      "/api/registry/buckets/{bucket}/flows/{flow}/versions/{version}",
                      { format },
                      { ...path, version },
                    )
                  }
                />
              </Group>
            </div>
          ))
        }
      </Loaded>
    </Section>
  );
}

function Versioned({ group, at }: Props) {
  const stop = () =>
    confirm({
      title: "Stop version control",
      action: "Stop",
      text: "The group and the registry's versions stay as they are.",
      run: () =>
        changeFlow(() => answer(api.DELETE("/api/versioned-groups/{id}", { params: { path: { id: group.id } } }))),
    });
  return (
    <>
      <Group gap={8} wrap="nowrap">
        <Text fw={550} truncate>
          {at.bucket} / {at.flow}
        </Text>
        <VersionMark group={group} />
      </Group>
      {at.trouble && <Notice tone="bad">{at.trouble}</Notice>}
      <LocalChanges group={group} at={at} />
      <History group={group} at={at} />
      {useCan("EDITOR") && (
        <Anchor component="button" size="xs" mr="auto" onClick={stop}>
          Stop version control
        </Anchor>
      )}
    </>
  );
}

export default function VersionsTab({ element: group }: { element: ElementView }) {
  const query = useVersioned(group);
  const canEdit = useCan("EDITOR");
  return (
    <>
      {isVersioned(group) ? (
        <Loaded query={query}>{(at) => <Versioned group={group} at={at} />}</Loaded>
      ) : (
        <>
          <Text c="var(--ink-soft)">Keep versions of this group in git, to see what has changed and to go back.</Text>
          {canEdit && (
            <Button mr="auto" onClick={() => commit(group)}>
              Start version control
            </Button>
          )}
        </>
      )}
      <Section title="Download as it is now">
        <Downloads urlFor={(format) => urlOf("/api/flow/download", { format, groupId: group.id })} />
      </Section>
    </>
  );
}
