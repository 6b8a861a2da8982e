package dev.millrace.sftp;

import static dev.millrace.testkit.Samples.textFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.function.Supplier;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyEncryptionContext;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.junit.jupiter.api.Test;

class SignInTest extends WithHost {
    private ProcessorAssert put() {
        return host.step(PutSFTP.class).given(textFile("hello", "filename", "a.txt"));
    }

    private String complaint(ProcessorAssert step) {
        Outcome outcome = step.run();
        assertThat(outcome.stuck()).isNotEmpty();
        assertThat(outcome.at("failure")).isEmpty();
        assertThat(host.root).isEmptyDirectory();
        return String.join("\n", outcome.bulletins());
    }

    @Test
    void anUnknownServerIsRefusedByDefault() {
        assertThat(complaint(put().with("Host Key File", null)))
                .contains(
                        "127.0.0.1:" + host.port + " is not among the known hosts in",
                        ".ssh/known_hosts",
                        "fingerprint is SHA256:");
        assertThat(host.signIns).hasValue(0);
    }

    @Test
    void theLineThatTheMessageGivesMakesItKnown() throws IOException {
        Files.delete(host.knownHosts);
        String line = complaint(put()).replaceFirst("(?s).*add this line to the file: (\\S+ \\S+ [\\w+/=]+).*", "$1");
        Files.writeString(host.knownHosts, line);
        assertThat(put().run().at("success")).hasSize(1);
    }

    @Test
    void aChangedKeyIsRefusedEvenIfCheckingIsNotStrict() throws IOException {
        Files.writeString(
                host.knownHosts, host.line(SshHost.keyPair("ssh-ed25519").getPublic()));
        assertThat(complaint(put().with("Strict Host Key Checking", "false")))
                .contains("someone is posing as the server");
        assertThat(host.signIns).hasValue(0);
    }

    @Test
    void checkingCanBeTurnedOff() {
        assertThat(put().with("Host Key File", null)
                        .with("Strict Host Key Checking", "false")
                        .run()
                        .at("success"))
                .hasSize(1);
    }

    @Test
    void aWrongPasswordStopsTheStep() {
        assertThat(complaint(put().with("Password", "hunter2")))
                .contains("does not let clerk sign in")
                .doesNotContain("hunter2");
    }

    @Test
    void aLoginFromAttributesFailsOnlyItsFlowFile() {
        Outcome outcome = host.step(PutSFTP.class)
                .with("Username", "${user}")
                .given(
                        textFile("1", "filename", "a", "user", "nobody"),
                        textFile("2", "filename", "b", "user", "clerk"),
                        textFile("3", "filename", "c"))
                .run();
        assertThat(outcome.texts("success")).containsExactly("2");
        assertThat(outcome.texts("failure")).containsExactly("1", "3");
    }

    @Test
    void signsInWithAnEncryptedKey() throws Exception {
        KeyPair key = SshHost.keyPair("ssh-ed25519");
        host.authorized.add(key.getPublic());
        var encryption = new OpenSSHKeyEncryptionContext();
        encryption.setPassword("phrase");
        encryption.setCipherType("256");
        Path file = folder.resolve("id_ed25519");
        try (OutputStream out = Files.newOutputStream(file)) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(key, "", encryption, out);
        }
        Supplier<ProcessorAssert> step = () -> put().with("Password", null).with("Private Key Path", file.toString());
        assertThat(complaint(step.get())).contains("Cannot read the key in " + file, "Private Key Passphrase");
        assertThat(step.get().with("Private Key Passphrase", "phrase").run().at("success"))
                .hasSize(1);
    }

    @Test
    void offersOnlyTheAlgorithmsAllowed() {
        put().with("Ciphers Allowed", "rot13").isRefused("None of \"rot13\" is known", "aes256-ctr");
        assertThat(complaint(put().with("Key Algorithms Allowed", "rsa-sha2-512")))
                .contains("Cannot agree on algorithms");
        Outcome outcome = put().with("Ciphers Allowed", "twofish-cbc, aes256-ctr")
                .with("Key Exchange Algorithms Allowed", "curve25519-sha256")
                .with("Message Authentication Codes Allowed", "hmac-sha2-512")
                .with("Use Compression", "true")
                .run();
        assertThat(outcome.at("success")).hasSize(1);
    }

    @Test
    void dataWaitsWhileTheServerIsAway() throws IOException {
        host.stop();
        assertThat(complaint(put())).contains("Cannot connect to 127.0.0.1:" + host.port + ": Connection refused.");
    }

    @Test
    void aProxyIsRefusedByName() {
        put().with("Proxy Type", "SOCKS").isRefused("Proxy Type", "Connect directly");
    }
}
