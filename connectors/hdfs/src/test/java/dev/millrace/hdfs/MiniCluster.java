package dev.millrace.hdfs;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Step;
import dev.millrace.rig.FileTrials;
import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.ProcessorAssert;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;

/** A name node and a data node on loopback. Paths are relative to a folder that {@link #useNewFolder} makes. */
final class MiniCluster implements FileTrials.Server, AutoCloseable {
    final MiniDFSCluster nodes;
    final DistributedFileSystem files;
    final Path siteFile;
    String root = "";

    private MiniDFSCluster.DataNodeProperties stopped;

    MiniCluster(Path folder) throws IOException {
        var settings = new Configuration();
        settings.set("dfs.namenode.accesstime.precision", "1");
        settings.set("dfs.namenode.safemode.extension", "0");
        settings.set("dfs.heartbeat.interval", "1");
        nodes = new MiniDFSCluster.Builder(settings, folder.resolve("nodes").toFile())
                .nameNodePort(FreePorts.next())
                .build();
        nodes.waitActive();
        siteFile = siteFile(
                folder.resolve("core-site.xml"),
                "fs.defaultFS",
                nodes.getURI().toString(),
                "dfs.replication",
                "1",
                "dfs.client.retry.window.base",
                "100");
        files = (DistributedFileSystem) FileSystem.newInstance(nodes.getURI(), settings);
    }

    static Path siteFile(Path file, String... settings) throws IOException {
        var xml = new StringBuilder("<configuration>");
        for (int i = 0; i < settings.length; i += 2)
            xml.append("<property><name>%s</name><value>%s</value></property>".formatted(settings[i], settings[i + 1]));
        return Files.writeString(file, xml + "</configuration>");
    }

    void useNewFolder() throws IOException {
        root = "/" + UUID.randomUUID();
        files.mkdirs(path(""));
    }

    org.apache.hadoop.fs.Path path(String relative) {
        return new org.apache.hadoop.fs.Path(root + "/" + relative);
    }

    String address(String relative) {
        return nodes.getURI() + root + "/" + relative;
    }

    ProcessorAssert step(Class<? extends Step> type) {
        return assertThatProcessor(type).with("Hadoop Configuration Resources", siteFile.toString());
    }

    /** The flow, with this cluster in place of {@code CLUSTER}, and the folder in place of {@code ROOT}. */
    String flow(String yaml) {
        return yaml.replace("CLUSTER", "Hadoop Configuration Resources: " + siteFile)
                .replace("ROOT", root);
    }

    void write(String path, String text) throws IOException {
        try (OutputStream out = create(path)) {
            out.write(text.getBytes(UTF_8));
        }
    }

    byte[] bytes(String path) throws IOException {
        try (InputStream in = open(path)) {
            return in.readAllBytes();
        }
    }

    String text(String path) throws IOException {
        return new String(bytes(path), UTF_8);
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return files.create(path(path), (short) 1);
    }

    @Override
    public InputStream open(String path) throws IOException {
        return files.open(path(path));
    }

    @Override
    public List<String> names(String folder) throws IOException {
        try {
            return Stream.of(files.listStatus(path(folder)))
                    .map(file -> file.getPath().getName())
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public boolean wasRead(String path) throws IOException {
        boolean wasRead = files.getFileStatus(path(path)).getAccessTime() > 1;
        if (wasRead) files.setTimes(path(path), -1, 1);
        return wasRead;
    }

    @Override
    public void stop() {
        stopped = nodes.stopDataNode(0);
        nodes.shutdownNameNode(0);
    }

    @Override
    public void start() throws IOException {
        nodes.restartNameNode(0, false);
        nodes.restartDataNode(stopped, true);
        nodes.waitActive();
        nodes.waitClusterUp();
    }

    @Override
    public void close() throws IOException {
        files.close();
        nodes.shutdown(true);
    }
}
