package dev.millrace.http;

import static dev.millrace.testkit.ProcessorAssert.assertThatProcessor;
import static dev.millrace.testkit.Samples.textFile;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.flow.model.Connection;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Port;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.ServiceSpec;
import dev.millrace.http.server.HandleHttpResponse;
import dev.millrace.http.server.StandardHttpContextMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RequestResponseTest {
    private static final ServiceSpec MAP = ServiceSpec.of("Map", "StandardHttpContextMap");

    private static ProcessorSpec respond(String name, String... properties) {
        return Served.configured(
                ProcessorSpec.of(name, "HandleHttpResponse")
                        .with("HTTP Context Map", "Map")
                        .with("HTTP Status Code", "200"),
                properties);
    }

    /** Answers each request with its own body. */
    static Group echo(String... properties) {
        return Group.of(
                "Test",
                MAP,
                Served.listener("HandleHttpRequest", properties).with("HTTP Context Map", "Map"),
                respond("Answer"),
                Port.output("sent"),
                Port.output("failed"),
                Connection.of("Listen", "Answer", "success"),
                Connection.of("Answer", "sent", "success"),
                Connection.of("Answer", "failed", "failure"));
    }

    @Test
    void aRequestIsDescribedAsNifiDoes() throws IOException {
        try (var served = new Served(echo("Parameters to Attributes", "q, job")
                .with(respond(
                        "Answer",
                        "HTTP Status Code",
                        "${http.query.param.status}",
                        "X-Q",
                        "${http.param.q}",
                        "X-None",
                        "${none}")))) {
            String answer = Served.raw(
                    served.port(),
                    "POST /a%20b?q=%E6%97%A5+1&flag&status=201 HTTP/1.1\r\nCookie: s=1\r\nAccept-Language: de-DE\r\n"
                            + "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 7\r\n\r\njob=a+b");
            assertThat(answer)
                    .startsWith("HTTP/1.1 201")
                    .contains("X-Q: 日 1\r\n")
                    .doesNotContain("X-None")
                    .endsWith("\r\n\r\njob=a+b");
            var attributes =
                    new TreeMap<>(served.flow.finish().at("sent").getFirst().attributes());
            attributes
                    .keySet()
                    .removeAll(Set.of("uuid", "filename", "path", "http.context.identifier", "http.local.name"));
            assertThat(attributes.entrySet())
                    .map(Object::toString)
                    .containsExactly(
                            "http.context.path=",
                            "http.cookie.s.max.age=-1",
                            "http.cookie.s.secure=false",
                            "http.cookie.s.value=1",
                            "http.dispatcher.type=REQUEST",
                            "http.headers.Accept-Language=de-DE",
                            "http.headers.Connection=close",
                            "http.headers.Content-Length=7",
                            "http.headers.Content-Type=application/x-www-form-urlencoded",
                            "http.headers.Cookie=s=1",
                            "http.headers.Host=test",
                            "http.local.addr=127.0.0.1",
                            "http.locale=de_DE",
                            "http.method=POST",
                            "http.param.job=a b",
                            "http.param.q=日 1",
                            "http.protocol=HTTP/1.1",
                            "http.query.param.flag=",
                            "http.query.param.q=日 1",
                            "http.query.param.status=201",
                            "http.query.string=q=日 1&flag&status=201",
                            "http.remote.addr=127.0.0.1",
                            "http.remote.host=127.0.0.1",
                            "http.request.uri=/a%20b",
                            "http.request.url=http://test/a%20b",
                            "http.server.name=test",
                            "http.server.port=80",
                            "http.servlet.path=/a b",
                            "mime.type=application/x-www-form-urlencoded");
        }
    }

    @Test
    void eachCallerGetsItsOwnAnswerWhateverItsSize() {
        try (var served = new Served(echo())) {
            List<String> bodies = IntStream.range(0, 80)
                    .mapToObj(i -> (i + ",").repeat(i == 1 ? 400_000 : i))
                    .toList();
            var calls = bodies.stream()
                    .map(body -> served.call("PUT", "/", body.getBytes(UTF_8)))
                    .toList();
            assertThat(calls.stream().map(call -> call.join().body()).toList().equals(bodies))
                    .isTrue();
        }
    }

    @Test
    void turnsAwayWhatItDoesNotTake() throws IOException {
        try (var served = new Served(
                echo("Allowed Paths", "/api/.*", "Allow GET", "false", "Additional HTTP Methods", "patch"))) {
            assertThat(served.call("GET", "/api/a").headers().firstValue("Allow"))
                    .hasValue("DELETE, PATCH, POST, PUT");
            assertThat(served.call("PATCH", "/api/a").statusCode()).isEqualTo(200);
            assertThat(Served.raw(served.port(), "PUT /api/../admin HTTP/1.1\r\n\r\n"))
                    .startsWith("HTTP/1.1 404");
            assertThat(Served.raw(served.port(), "PUT /api/a?x=100% HTTP/1.1\r\n\r\n"))
                    .startsWith("HTTP/1.1 400")
                    .contains("Write a % as %25.");
            assertThat(served.call("PUT", "/api/a?x=%E9").body()).contains("not in UTF-8");
            assertThat(served.flow.finish().at("sent")).hasSize(1);
        }
    }

    @Test
    void anAttributeCannotSplitAHeaderAndTheFailureRouteCanStillAnswer() {
        Group group = echo().with(
                        respond("Answer", "Attributes for HTTP Response", "http.query.param.*"),
                        respond("Apologize", "HTTP Status Code", "500"));
        var elements = new ArrayList<>(group.elements());
        elements.remove(Connection.of("Answer", "failed", "failure"));
        try (var served = new Served(group.withElements(elements)
                .with(
                        Connection.of("Answer", "Apologize", "failure"),
                        Connection.of("Apologize", "failed", "success", "failure")))) {
            var answer = served.call("GET", "/?a=1%0D%0AX-Admin:yes");
            assertThat(answer.statusCode()).isEqualTo(500);
            assertThat(answer.headers().firstValue("X-Admin")).isEmpty();
            assertThat(served.flow.finish().at("failed").getFirst().attribute("failure.reason"))
                    .contains("\"http.query.param.a\" has a line break");
        }
    }

    @Test
    void onlyTheFirstPartOfAFormCanAnswer() {
        try (var served = new Served(echo("Parameters to Attributes", "b"))) {
            assertThat(served.post(
                                    "/",
                                    Served.form("name=a\r\n\r\n1", "name=b\r\n\r\n2"),
                                    "Content-Type",
                                    "multipart/form-data; boundary=b")
                            .body())
                    .isEqualTo("1");
            assertThat(served.flow.finish().at("sent").getFirst().attribute("http.param.b"))
                    .isEqualTo("2");
            assertThat(served.flow.at("failed").getFirst().attribute("failure.reason"))
                    .startsWith("Its request no longer waits");
        }
    }

    @Test
    void aRequestThatGetsNoAnswerExpires() {
        try (var served = new Served(echo().with(MAP.with("Request Expiration", "20 ms")), "Answer")) {
            assertThat(served.call("GET", "/").body()).startsWith("The flow gave no answer in time.");
            assertThat(served.flow.bulletins().toString())
                    .contains("Check that every route leads to a HandleHttpResponse.");
        }
    }

    @Test
    void onlySoManyRequestsMayWait() {
        try (var served = new Served(echo().with(MAP.with("Maximum Outstanding Requests", "1")), "Answer")) {
            var first = served.call("POST", "/", "first".getBytes(UTF_8));
            served.flow.await("it rests", () -> served.queued() == 1);
            assertThat(served.post("/", "second").statusCode()).isEqualTo(503);
            served.flow.engine().startSteps(List.of("Answer"));
            assertThat(first.join().body()).isEqualTo("first");
        }
    }

    @Test
    @Tag("slow")
    void aRequestThatWasCutOffByAStopFails() {
        try (var served = new Served(echo().with(respond("Answer", "X-Late", "yes")), "Answer")) {
            var call = served.call("POST", "/", "late".getBytes(UTF_8));
            served.flow.await("it rests", () -> served.queued() == 1);
            served.flow.engine().stopSteps(List.of("Listen"));
            served.flow.await("the caller is let go", call::isDone);
            served.flow.engine().startSteps(List.of("Answer"));
            assertThat(served.flow.finish().texts("failed")).containsExactly("late");
            assertThat(served.flow.bulletins().toString()).contains("had no answer yet when the step stopped");
        }
    }

    @Test
    void aFlowFileThatCameFromNoRequestFails() {
        var step = assertThatProcessor(HandleHttpResponse.class)
                .withService("HTTP Context Map", StandardHttpContextMap.class)
                .with("HTTP Status Code", "${status}");
        assertThat(step.given(
                                textFile("a", "status", "200"),
                                textFile("b", "http.context.identifier", "1", "status", "99"))
                        .run()
                        .at("failure"))
                .map(file -> file.attribute("failure.reason"))
                .satisfiesExactly(
                        reason -> assertThat(reason).startsWith("It has no attribute http.context.identifier"),
                        reason -> assertThat(reason).startsWith("The status is 99."));
    }
}
