package dev.millrace.sftp;

import static dev.millrace.testkit.Samples.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.api.Bytes;
import dev.millrace.api.Content;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.DataSize;
import dev.millrace.rig.Race;
import dev.millrace.testkit.TestFlow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.sshd.client.SshClient;
import org.apache.sshd.client.config.hosts.HostConfigEntryResolver;
import org.apache.sshd.client.keyverifier.KnownHostsServerKeyVerifier;
import org.apache.sshd.client.keyverifier.RejectAllServerKeyVerifier;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.core.CoreModuleProperties;
import org.apache.sshd.sftp.client.SftpClient;
import org.apache.sshd.sftp.client.SftpClient.OpenMode;
import org.apache.sshd.sftp.client.SftpClientFactory;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHFsyncExtension;
import org.apache.sshd.sftp.client.extensions.openssh.OpenSSHPosixRenameExtension;
import org.apache.sshd.sftp.client.impl.AbstractSftpClient;
import org.apache.sshd.sftp.client.impl.SftpOutputStreamAsync;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each side connects anew in each round. */
class SftpBench extends WithHost {
    private interface Job {
        void run(SftpClient sftp) throws IOException;
    }

    @ParameterizedTest
    @CsvSource({"1000, 4096", "8, 8388608"})
    void putAndFetch(int count, int size) throws Exception {
        var bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        List<String> names =
                IntStream.range(0, count).mapToObj(i -> "file-" + i).toList();
        String files = ", " + new DataSize(size) + " files";
        Race.run(
                "PutSFTP" + files,
                count,
                "files",
                inEmptyFolder(watch -> millrace(
                        watch, "PutSFTP: {LOGIN}, terminate: [success, reject, failure]", names, Content.of(bytes))),
                inEmptyFolder(watch -> bare(watch, sftp -> {
                    for (String name : names) put(sftp, name, bytes);
                })));
        assertThat(host.names("")).hasSize(count);
        Race.run(
                "FetchSFTP" + files,
                count,
                "files",
                watch -> millrace(
                        watch,
                        "FetchSFTP: {LOGIN, Remote File: \"${filename}\"}, terminate: [success, not.found, permission.denied, comms.failure]",
                        names,
                        Bytes.EMPTY),
                watch -> bare(watch, sftp -> {
                    for (String name : names) {
                        try (InputStream in = sftp.read(name)) {
                            assertThat(in.readAllBytes().length).isEqualTo(size);
                        }
                    }
                }));
    }

    /** A step looks through a folder once, for what a crash left. With a new step in each round, that would count each time. */
    private Race.Side inEmptyFolder(Race.Side side) {
        return watch -> {
            for (String name : host.names("")) Files.delete(host.root.resolve(name));
            side.run(watch);
        };
    }

    private void millrace(Race.Stopwatch watch, String step, List<String> names, Content content) throws Exception {
        List<FlowFile> files = names.stream()
                .map(name -> flowFile("filename", name).withContent(content))
                .toList();
        try (TestFlow flow = flow("{inputs: [in], chain: [in, Step], steps: {Step: {" + step + "}}}")
                .start("Step")) {
            flow.feed("in", files).awaitIdle(Duration.ZERO);
            watch.time(() -> {
                flow.engine().startSteps(List.of("Step"));
                flow.finish();
            });
            assertThat(flow.bulletins()).isEmpty();
        }
    }

    private void bare(Race.Stopwatch watch, Job job) throws Exception {
        watch.time(() -> {
            try (SshClient client = SshClient.setUpDefaultClient()) {
                client.setHostConfigEntryResolver(HostConfigEntryResolver.EMPTY);
                client.setKeyIdentityProvider(session -> List.of());
                client.setServerKeyVerifier(
                        new KnownHostsServerKeyVerifier(RejectAllServerKeyVerifier.INSTANCE, host.knownHosts));
                client.setSignatureFactoriesNames("ssh-ed25519");
                client.setCipherFactoriesNames("aes128-gcm@openssh.com");
                client.addPasswordIdentity(SshHost.PASSWORD);
                CoreModuleProperties.TCP_NODELAY.set(client, true);
                client.start();
                ClientSession session = client.connect(SshHost.USER, "127.0.0.1", host.port)
                        .verify()
                        .getSession();
                session.auth().verify();
                job.run(SftpClientFactory.instance().createSftpClient(session, 3));
            }
        });
    }

    private static void put(SftpClient sftp, String name, byte[] bytes) throws IOException {
        try (var handle = sftp.open("." + name, OpenMode.Write, OpenMode.Create, OpenMode.Truncate)) {
            try (var out = new SftpOutputStreamAsync((AbstractSftpClient) sftp, 0, name, handle, false)) {
                out.write(bytes);
            }
            sftp.getExtension(OpenSSHFsyncExtension.class).fsync(handle);
        }
        sftp.getExtension(OpenSSHPosixRenameExtension.class).posixRename("." + name, name);
    }
}
