package dev.millrace.jms;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.ProcessorAssert.flowFile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.rig.FreePorts;
import dev.millrace.testkit.Outcome;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
    private static ProcessorAssert publisher(String factory) {
        return assertThatProcessor(PublishJMS.class)
                .with("Destination Name", "q")
                .with("cf", factory)
                .given(flowFile());
    }

    private static String complaint(ProcessorAssert step) {
        Outcome outcome = step.run();
        assertThat(outcome.at("failure")).isEmpty();
        assertThat(outcome.stuck()).isNotEmpty();
        return outcome.bulletins().getFirst();
    }

    @Test
    void refusesWhatCannotWork() {
        publisher(null).isRefused("nothing says how to connect");
        publisher("a.B").with("JNDI Principal", "me").isRefused("more than one way to connect is set");
        publisher("a.B").with("broker", "tcp://127.0.0.1:1").isRefused("\"JMS Broker URI\"", "must be host:port");
        publisher("com.ibm.mq.jms.MQConnectionFactory")
                .isRefused("is written for javax.jms", "com.ibm.mq.jakarta.jms.MQConnectionFactory");
        publisher(null)
                .with("java.naming.factory.initial", "a.B")
                .with("java.naming.provider.url", "LDAP://127.0.0.1:1")
                .with("connection.factory.name", "f")
                .isRefused("\"JNDI Provider URL\"", "can run code here");
        assertThatProcessor(ConsumeJMS.class)
                .with("cf", "a.B")
                .with("Destination Name", "t")
                .with("Destination Type", "TOPIC")
                .with("Durable subscription", "true")
                .isRefused("\"Subscription Name\"", "needs a name");
    }

    @Test
    void saysWhatIsWrongWithTheClient() {
        assertThat(complaint(publisher("a.B"))).contains("a.B cannot be loaded", "\"JMS Client Libraries\"");
        assertThat(complaint(publisher("a.B").with("cflib", "/no/such/folder")))
                .contains("/no/such/folder cannot be read");
        assertThat(complaint(publisher("java.lang.Object"))).contains("is not a JMS connection factory");
        assertThat(complaint(publisher(Artemis.FACTORY).with("brokerUri", "x")))
                .contains("\"brokerUri\" cannot be set", "no such setter");
        assertThat(complaint(publisher(Artemis.FACTORY).with("callTimeout", "soon")))
                .contains("a value of the type long");
    }

    @Test
    void refusesAJavaxClientWithOrWithoutItsApi(@TempDir Path folder) throws IOException {
        Path api = Files.writeString(
                folder.resolve("ConnectionFactory.java"), "package javax.jms; public interface ConnectionFactory {}");
        Path old = Files.writeString(
                folder.resolve("Old.java"), "public class Old implements javax.jms.ConnectionFactory {}");
        ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-cp",
                        "",
                        "-d",
                        folder.toString(),
                        api.toString(),
                        old.toString());
        ProcessorAssert step = publisher("Old").with("cflib", folder.toString());

        assertThat(complaint(step)).contains("Old is written for javax.jms", "Use the vendor's Jakarta client");
        Files.delete(folder.resolve("javax/jms/ConnectionFactory.class"));
        assertThat(complaint(step)).contains("Old is written for javax.jms");
    }

    @Test
    void dataWaitsForABrokerThatIsAway() throws IOException {
        ProcessorAssert step = publisher(Artemis.FACTORY).with("broker", "tcp://127.0.0.1:" + FreePorts.next());

        assertThat(complaint(step)).contains("Cannot send to the JMS broker");
    }

    @Test
    void masksPasswords() {
        var failure =
                new IOException("tcp://me:one@host?trustStorePassword=two&x=1 failed.", new IOException("bad three"));

        assertThat(Failures.explain(failure, List.of("three")))
                .isEqualTo("tcp://me:********@host?trustStorePassword=********&x=1 failed: bad ********");
    }

    /** Has the setters of several vendors' factories. */
    public static final class Setters {
        final List<Object> given = new ArrayList<>();

        public void setConnectionNameList(String list) {
            given.add(list);
        }

        public void setHost(String host) {
            given.add(host);
        }

        public void setPort(int port) {
            given.add(port);
        }
    }

    @Test
    void givesEachVendorItsFormOfAddress() {
        var setters = new Setters();
        var bean = new Bean(setters, List.of());

        Vendor.of("com.ibm.mq.jakarta.jms.MQConnectionFactory").configure(bean, "a:1414,b(1415)", null);
        Vendor.of("some.Factory").configure(bean, "a:1,b:2", null);

        assertThat(setters.given).containsExactly("a(1414),b(1415)", "a", 1);
    }
}
