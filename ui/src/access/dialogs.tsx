import { Button, CopyButton, NativeSelect, PasswordInput, Stack, TextInput } from "@mantine/core";
import { useInputState } from "@mantine/hooks";
import { useState } from "react";
import { answer, api, queries } from "../api/client";
import type { Role, User } from "../api/types";
import { words } from "../format";
import { openDialog } from "../state/dialog";
import { includes, ROLES, useRole } from "../state/session";
import { Dialog, DialogFooter } from "../widgets/Dialog";
import { FormDialog } from "../widgets/FormDialog";

const DAY_MILLIS = 86_400_000;
const LIFETIMES = [
  { value: "30", label: "In 30 days" },
  { value: "365", label: "In a year" },
  { value: "", label: "Never" },
];

export const refresh = () => queries.invalidateQueries({ queryKey: ["access"] });

export const showSecret = (title: string, description: string, secret: string) =>
  openDialog((close) => (
    <Dialog onClose={close} title={title} size={560} closeOnClickOutside={false}>
      <Stack gap="sm">
        <TextInput
          aria-label={title}
          description={description}
          value={secret}
          readOnly
          onFocus={({ target }) => target.select()}
        />
        <DialogFooter>
          <CopyButton value={secret}>
            {({ copied, copy }) => (
              <Button variant="default" onClick={copy}>
                {copied ? "Copied" : "Copy"}
              </Button>
            )}
          </CopyButton>
          <Button onClick={close}>Done</Button>
        </DialogFooter>
      </Stack>
    </Dialog>
  ));

function RoleChoice({ role, onChange }: { role: Role; onChange: (role: Role) => void }) {
  const own = useRole();
  const data = ROLES.filter((each) => includes(own, each)).map((value) => ({ value, label: words(value) }));
  const description = "A viewer sees no data. An operator does, and starts and stops. An editor can do anything.";
  return (
    <NativeSelect
      label="Role"
      description={description}
      data={data}
      value={role}
      onChange={({ target }) => onChange(target.value as Role)}
    />
  );
}

/** Changes a user, or adds one. */
export function UserDialog({ user, onClose }: { user?: User; onClose: () => void }) {
  const [name, setName] = useInputState(user?.name ?? "");
  const [role, setRole] = useState(user?.role ?? "VIEWER");
  const [password, setPassword] = useInputState("");
  const body = { role, password: password || undefined };
  const save = () =>
    user
      ? api.PUT("/api/users/{name}", { params: { path: { name } }, body })
      : api.POST("/api/users", { body: { name, ...body } });
  return (
    <FormDialog
      title={user?.name ?? "New user"}
      action={user ? "Apply" : "Create"}
      disabled={!name.trim()}
      onSubmit={() => save().then(refresh)}
      onClose={onClose}
    >
      {!user && <TextInput label="Name" data-autofocus value={name} onChange={setName} />}
      <RoleChoice role={role} onChange={setRole} />
      <PasswordInput
        label="New password"
        description={`At least 12 characters. ${user?.hasPassword ? "Empty keeps the old one." : "Without one, they sign in by a link."}`}
        autoComplete="new-password"
        value={password}
        onChange={setPassword}
      />
    </FormDialog>
  );
}

export function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [current, setCurrent] = useInputState("");
  const [password, setPassword] = useInputState("");
  const save = () => api.PUT("/api/session/password", { body: { current, password } });
  return (
    <FormDialog title="Change your password" action="Change" disabled={!password} onSubmit={save} onClose={onClose}>
      <PasswordInput
        label="Current password"
        data-autofocus
        autoComplete="current-password"
        value={current}
        onChange={setCurrent}
      />
      <PasswordInput
        label="New password"
        description="At least 12 characters."
        autoComplete="new-password"
        value={password}
        onChange={setPassword}
      />
    </FormDialog>
  );
}

export function TokenDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useInputState("");
  const [role, setRole] = useState<Role>("VIEWER");
  const [days, setDays] = useInputState("30");

  async function create() {
    const expires = days ? new Date(Date.now() + Number(days) * DAY_MILLIS).toISOString() : undefined;
    const { secret } = await answer(api.POST("/api/tokens", { body: { name, role, expires } }));
    refresh();
    showSecret("Your new token", "Copy it now: it is shown only this once.", secret);
  }

  return (
    <FormDialog title="New API token" action="Create" disabled={!name.trim()} onSubmit={create} onClose={onClose}>
      <TextInput label="Name" data-autofocus value={name} onChange={setName} />
      <RoleChoice role={role} onChange={setRole} />
      <NativeSelect label="Expires" data={LIFETIMES} value={days} onChange={setDays} />
    </FormDialog>
  );
}
