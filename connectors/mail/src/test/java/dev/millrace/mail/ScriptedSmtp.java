package dev.millrace.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import javax.net.ssl.SSLContext;

/** An SMTP server on loopback for what GreenMail cannot do: refusing, STARTTLS, and showing what was said to it. */
final class ScriptedSmtp implements AutoCloseable {
    /** The answers to commands that begin so. "." is the end of a message. */
    final Map<String, String> answers = new ConcurrentHashMap<>();

    final List<String> commands = new CopyOnWriteArrayList<>();
    final List<String> accepted = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 10, InetAddress.getLoopbackAddress());
    private final SSLContext tls;

    /** @param tls null if it does not offer STARTTLS */
    ScriptedSmtp(SSLContext tls) throws IOException {
        this.tls = tls;
        Thread.ofPlatform().daemon().start(() -> {
            while (!listener.isClosed()) {
                try (Socket client = listener.accept()) {
                    say(client, "220 ready");
                    converse(client);
                } catch (IOException clientLeft) {
                    // The next may come.
                }
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    List<String> commands(String start) {
        return commands.stream().filter(command -> command.startsWith(start)).toList();
    }

    private void converse(Socket client) throws IOException {
        var in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        for (String command = in.readLine(); command != null; command = in.readLine()) {
            commands.add(command);
            if (command.startsWith("EHLO")) {
                say(client, "250-here\r\n" + (tls == null ? "" : "250-STARTTLS\r\n") + "250 AUTH PLAIN XOAUTH2");
            } else if (command.equals("STARTTLS")) {
                say(client, "220 go on");
                converse(tls.getSocketFactory().createSocket(client, null, true));
                return;
            } else if (command.equals("DATA")) {
                say(client, "354 go on");
                String message =
                        in.lines().takeWhile(line -> !line.equals(".")).collect(Collectors.joining("\r\n", "", "\r\n"));
                if (!answers.containsKey(".")) accepted.add(message);
                say(client, answerTo("."));
            } else {
                say(client, answerTo(command));
            }
        }
    }

    private String answerTo(String command) {
        return answers.entrySet().stream()
                .filter(answer -> command.startsWith(answer.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(command.startsWith("AUTH") ? "235 welcome" : "250 ok");
    }

    private static void say(Socket client, String answer) throws IOException {
        client.getOutputStream().write((answer + "\r\n").getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
