package dev.millrace.amqp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.rabbitmq.client.AMQP.BasicProperties;
import com.rabbitmq.client.Channel;
import com.rabbitmq.client.Connection;
import com.rabbitmq.client.ConnectionFactory;
import com.rabbitmq.client.Delivery;
import dev.millrace.api.Step;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.rig.FreePorts;
import dev.millrace.rig.Installed;
import dev.millrace.rig.SelfSigned;
import dev.millrace.testkit.ProcessorAssert;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;

/** A RabbitMQ node of the test's own, with its own epmd, all on loopback. */
final class Rabbit implements AutoCloseable {
    static final String USER = "tester";
    static final String PASSWORD = "rabbit-secret";

    final int port = FreePorts.next();
    final int tlsPort = FreePorts.next();
    final SelfSigned key;
    private final Path folder;
    private final ProcessBuilder command;
    private final Process epmd;
    private Process node;
    private Connection connection;
    private Channel channel;

    Rabbit(Path folder) throws Exception {
        this.folder = folder;
        // The one on the PATH changes to the system's user and folders.
        command = new ProcessBuilder(
                Installed.program("/usr/lib/rabbitmq/bin/rabbitmq-server").toString());
        key = SelfSigned.in(folder);
        int epmdPort = FreePorts.next();
        configure(epmdPort);
        epmd = new ProcessBuilder("epmd", "-address", "127.0.0.1", "-port", "" + epmdPort).start();
        try {
            start();
        } catch (Exception | AssertionError e) {
            close();
            throw e;
        }
    }

    private void configure(int epmdPort) throws Exception {
        Path pem = key.pem();
        Path config = Files.writeString(
                folder.resolve("rabbitmq.config"), """
                [{rabbit, [{tcp_listeners, [{"127.0.0.1", %d}]}, {ssl_listeners, [{"127.0.0.1", %d}]},
                           {ssl_options, [{certfile, "%s"}, {keyfile, "%s"}]},
                           {default_user, <<"%s">>}, {default_pass, <<"%s">>}]}].
                """.formatted(port, tlsPort, pem, pem, USER, PASSWORD));
        Map<String, String> environment = command.environment();
        environment.put("HOME", folder.toString());
        environment.put("ERL_EPMD_ADDRESS", "127.0.0.1");
        environment.put("ERL_EPMD_PORT", "" + epmdPort);
        environment.put("ERL_AFLAGS", "-kernel inet_dist_use_interface {127,0,0,1}");
        environment.put("RABBITMQ_SERVER_ADDITIONAL_ERL_ARGS", "+sbwt none +sbwtdcpu none +sbwtdio none");
        environment.put("RABBITMQ_NODENAME", "test" + port + "@localhost");
        environment.put("RABBITMQ_DIST_PORT", "" + FreePorts.next());
        environment.put("RABBITMQ_CONFIG_FILE", config.toString());
        for (String place :
                List.of("CONF_ENV_FILE", "ADVANCED_CONFIG_FILE", "ENABLED_PLUGINS_FILE", "MNESIA_BASE", "LOG_BASE")) {
            environment.put("RABBITMQ_" + place, folder.resolve(place).toString());
        }
        command.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("output").toFile());
    }

    void start() throws Exception {
        node = command.start();
        for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(120); ; Thread.sleep(100)) {
            try {
                connection = newConnection();
                channel = connection.createChannel();
                channel.confirmSelect();
                return;
            } catch (IOException | TimeoutException notYet) {
                if (!node.isAlive() || System.nanoTime() > deadline) {
                    throw new AssertionError(
                            "RabbitMQ did not start:\n" + Files.readString(folder.resolve("output")), notYet);
                }
            }
        }
    }

    /** With SIGKILL, so that only what it has confirmed is sure to survive. */
    void kill() {
        node.descendants().forEach(ProcessHandle::destroyForcibly);
        node.destroyForcibly().onExit().join();
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    Channel channel() {
        return channel;
    }

    Connection newConnection() throws Exception {
        var factory = new ConnectionFactory();
        factory.setUri("amqp://" + USER + ":" + PASSWORD + "@" + address());
        factory.setAutomaticRecoveryEnabled(false);
        return factory.newConnection();
    }

    Connection connection() {
        return connection;
    }

    ProcessorAssert step(Class<? extends Step> type) {
        return ProcessorAssert.assertThatProcessor(type)
                .with("Brokers", address())
                .with("Username", USER)
                .with("Password", PASSWORD);
    }

    ProcessorSpec spec(String name, String type) {
        return ProcessorSpec.of(name, type)
                .with("Brokers", address())
                .with("Username", USER)
                .with("Password", PASSWORD);
    }

    String queue() throws IOException {
        return queue(Map.of());
    }

    String queue(Map<String, Object> arguments) throws IOException {
        return channel.queueDeclare("q-" + UUID.randomUUID(), true, false, false, arguments)
                .getQueue();
    }

    void send(String queue, BasicProperties properties, List<String> bodies) throws Exception {
        for (String body : bodies) channel.basicPublish("", queue, properties, body.getBytes(UTF_8));
        channel.waitForConfirmsOrDie();
    }

    void send(String queue, List<String> bodies) throws Exception {
        send(queue, new BasicProperties.Builder().deliveryMode(2).build(), bodies);
    }

    long count(String queue) {
        try {
            return channel.messageCount(queue);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Takes what the queue holds now, and leaves what comes meanwhile. */
    List<Delivery> drain(String queue) throws Exception {
        long count = count(queue);
        var messages = new ArrayList<Delivery>();
        if (count == 0) return messages;
        try (Channel own = connection.createChannel()) {
            var arrived = new LinkedBlockingQueue<Delivery>();
            own.basicConsume(queue, false, (tag, message) -> arrived.add(message), tag -> {});
            while (messages.size() < count) messages.add(requireNonNull(arrived.poll(30, TimeUnit.SECONDS)));
            own.basicAck(messages.getLast().getEnvelope().getDeliveryTag(), true);
        }
        return messages;
    }

    List<String> texts(String queue) throws Exception {
        return drain(queue).stream()
                .map(message -> new String(message.getBody(), UTF_8))
                .toList();
    }

    static List<String> numbers(int count) {
        return IntStream.range(0, count).mapToObj(Integer::toString).toList();
    }

    @Override
    public void close() {
        if (node != null) kill();
        epmd.destroyForcibly().onExit().join();
    }
}
