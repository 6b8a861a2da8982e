import { Menu, Tooltip, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { CircleUser, Keyboard, LogOut, Moon, Sun } from "lucide-react";
import { words } from "../format";
import { href } from "../state/location";
import { signOut, useSession } from "../state/session";
import { IconButton } from "../widgets/IconButton";
import { notifyFailure } from "../widgets/notify";
import logo from "./logo.svg";
import type { PageEntry } from "./pages";
import { showShortcuts } from "./Shortcuts";
import classes from "./shell.module.css";

export function Rail({ pages, current }: { pages: PageEntry[]; current: PageEntry }) {
  const session = useSession((state) => state.session);
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === "dark";
  return (
    <nav className={classes.rail} aria-label="Pages">
      <img src={logo} alt="Millrace" width={28} height={28} />
      {pages.map((page) => (
        <Tooltip key={page.path} label={page.title} position="right" openDelay={0}>
          <a href={href(page.path)} aria-label={page.title} aria-current={page === current ? "page" : undefined}>
            <page.icon size={18} />
          </a>
        </Tooltip>
      ))}
      <footer>
        <IconButton label="Keyboard shortcuts" keys="?" icon={Keyboard} size={34} tip="right" onClick={showShortcuts} />
        <IconButton
          label={isDark ? "Light theme" : "Dark theme"}
          icon={isDark ? Sun : Moon}
          size={34}
          tip="right"
          onClick={() => setColorScheme(isDark ? "light" : "dark")}
        />
        <Menu position="right-end" width={200}>
          <Menu.Target>
            <IconButton label="Account" icon={CircleUser} size={34} tip="right" />
          </Menu.Target>
          <Menu.Dropdown>
            <Menu.Label>{session && `${session.user} · ${words(session.role)}`}</Menu.Label>
            <Menu.Item leftSection={<LogOut size={14} />} onClick={() => signOut().catch(notifyFailure)}>
              Sign out
            </Menu.Item>
          </Menu.Dropdown>
        </Menu>
      </footer>
    </nav>
  );
}
