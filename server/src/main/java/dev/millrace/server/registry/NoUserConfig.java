package dev.millrace.server.registry;

import org.eclipse.jgit.lib.Config;
import org.eclipse.jgit.lib.ConfigConstants;
import org.eclipse.jgit.storage.file.FileBasedConfig;
import org.eclipse.jgit.util.FS;
import org.eclipse.jgit.util.SystemReader;
import org.jspecify.annotations.Nullable;

/** Keeps JGit from reading or writing the git configuration of the user and of the machine. */
final class NoUserConfig extends SystemReader.Delegate {
    private NoUserConfig(SystemReader system) {
        super(system);
    }

    /** JGit has one reader for the whole process. */
    static synchronized void install() {
        if (!(SystemReader.getInstance() instanceof NoUserConfig))
            SystemReader.setInstance(new NoUserConfig(SystemReader.getInstance()));
    }

    @Override
    public FileBasedConfig openUserConfig(Config parent, FS files) {
        return new Unstored(files);
    }

    @Override
    public FileBasedConfig openSystemConfig(Config parent, FS files) {
        return new Unstored(files);
    }

    @Override
    public FileBasedConfig openJGitConfig(Config parent, FS files) {
        return new Unstored(files);
    }

    private static final class Unstored extends FileBasedConfig {
        Unstored(FS files) {
            super(null, null, files);
            // A commit outlasts a loss of power, and no clean-up outlasts the server.
            setBoolean("core", null, "fsyncObjectFiles", true);
            setBoolean("core", null, "fsyncRefFiles", true);
            setBoolean("gc", null, "autoDetach", false);
        }

        /** Unless it is told how fine a file system's times are, JGit measures that for seconds. The coarsest is safe. */
        @Override
        public @Nullable String getString(String section, String subsection, String name) {
            boolean isResolution = section.equals(ConfigConstants.CONFIG_FILESYSTEM_SECTION)
                    && name.equals(ConfigConstants.CONFIG_KEY_TIMESTAMP_RESOLUTION);
            return isResolution ? "2 seconds" : super.getString(section, subsection, name);
        }

        @Override
        public void load() {}

        @Override
        public void save() {}

        @Override
        public boolean isOutdated() {
            return false;
        }
    }
}
