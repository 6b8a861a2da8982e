package dev.millrace.hdfs;

import dev.millrace.api.MisconfiguredException;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Unsupported;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.client.HdfsClientConfigKeys.BlockWrite;

/**
 * Which cluster to use.
 *
 * @param resources The paths of the cluster's {@code core-site.xml} and {@code hdfs-site.xml}, with commas between them.
 */
@Unsupported(
        value = {"Kerberos User Service", "kerberos-user-service"},
        advice = HadoopSettings.NO_KERBEROS)
@Unsupported(value = "kerberos-credentials-service", advice = HadoopSettings.NO_KERBEROS)
@Unsupported(value = "Kerberos Principal", advice = HadoopSettings.NO_KERBEROS)
@Unsupported(value = "Kerberos Keytab", advice = HadoopSettings.NO_KERBEROS)
@Unsupported(value = "Kerberos Password", advice = HadoopSettings.NO_KERBEROS)
@NoEffect(value = "Kerberos Relogin Period", because = "NiFi had stopped using it too.")
@Unsupported(
        value = "Additional Classpath Resources",
        advice = "HDFS needs none. For S3 and GCS, use their own processors.")
public record HadoopSettings(
        @Property(value = "Hadoop Configuration Resources", environment = true)
        String resources) {
    static final String NO_KERBEROS = "Only clusters with simple authentication can be used.";

    /** What the flow's own files may override. */
    private static final Map<String, String> DEFAULTS = Map.of(
            // The engine tries again by itself, and says meanwhile what is wrong. Hadoop would be silent for 15
            // minutes.
            "ipc.client.connect.max.retries",
            "1",
            "ipc.client.connect.max.retries.on.timeouts",
            "1",
            // Otherwise a file that could not be closed stays locked for as long as the step runs.
            "dfs.client.write.recover.lease.on.close.exception",
            "true",
            // Closing a file often asks before the name node has heard of its last block, and would then sleep 400 ms.
            // The pauses double, so more tries keep the whole wait as long.
            BlockWrite.LOCATEFOLLOWINGBLOCK_INITIAL_DELAY_MS_KEY,
            "4",
            BlockWrite.LOCATEFOLLOWINGBLOCK_RETRIES_KEY,
            "12",
            // Hadoop's shutdown hook would close the file system under the last runs.
            "fs.automatic.close",
            "false");

    /** @throws MisconfiguredException if the files cannot be read, name no file system, or ask for Kerberos */
    Configuration load() {
        var own = new Configuration(false);
        for (String name : resources.split(",")) {
            if (!name.isBlank()) add(own, Path.of(name.strip()).toAbsolutePath());
        }
        // Hadoop's default is the local disk, where files would land unnoticed.
        if (own.get(FileSystem.FS_DEFAULT_NAME_KEY) == null) {
            throw new MisconfiguredException(
                    "Nothing in %s sets fs.defaultFS. Add core-site.xml to the Hadoop Configuration Resources."
                            .formatted(resources),
                    null);
        }
        if (!own.getTrimmed("hadoop.security.authentication", "simple").equalsIgnoreCase("simple"))
            throw new MisconfiguredException("hadoop.security.authentication asks for Kerberos. " + NO_KERBEROS, null);
        var all = new Configuration();
        DEFAULTS.forEach(all::set);
        own.forEach(setting -> all.set(setting.getKey(), setting.getValue()));
        return all;
    }

    private static void add(Configuration configuration, Path file) {
        String problem = "Cannot read %s: %s. Correct the Hadoop Configuration Resources.";
        // Hadoop passes over a missing file without a word.
        if (!Files.isRegularFile(file))
            throw new MisconfiguredException(problem.formatted(file, "There is no such file"), null);
        try {
            configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
            configuration.size();
        } catch (RuntimeException e) {
            throw new MisconfiguredException(problem.formatted(file, Faults.reason(e)), e);
        }
    }
}
