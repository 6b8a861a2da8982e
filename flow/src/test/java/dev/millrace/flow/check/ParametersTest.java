package dev.millrace.flow.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.Bytes;
import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Dynamic;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Secret;
import dev.millrace.api.setting.SettingException;
import dev.millrace.flow.Samples;
import dev.millrace.flow.model.Element;
import dev.millrace.flow.model.Flow;
import dev.millrace.flow.model.Group;
import dev.millrace.flow.model.Location;
import dev.millrace.flow.model.Parameter;
import dev.millrace.flow.model.ParameterContext;
import dev.millrace.flow.model.ProcessorSpec;
import dev.millrace.flow.model.PropertyValue;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParametersTest {
    record Settings(
            @Property("Text") @Nullable String text,
            @Property("Count") @Default("5") int count,
            @Property("Line") @Nullable Expression<String> line,
            @Property("Password") @Nullable Secret password,
            @Property("Token") @Nullable Expression<Secret> token,
            @Dynamic SequencedMap<String, Expression<String>> headers) {}

    record Call(Settings settings) implements Samples.Lone {
        Call {
            if (settings.count() == 0)
                throw new SettingException(
                        "Password", "cannot use " + settings.password().reveal());
        }
    }

    record Keys(@Property("Master") Secret master, @Dynamic SequencedMap<String, Secret> keys) {}

    record Vault(Keys settings) implements Samples.Lone {}

    private static final Planner PLANNER =
            new Planner(Samples.CATALOG.with(Call.class, Vault.class), Clock.systemUTC());
    private static final ProcessorSpec CALL = ProcessorSpec.of("Call", "Call");
    private static final ParameterContext MAIN = ParameterContext.of(
            "main",
            Parameter.of("host", "db1"),
            Parameter.of("a b", "7"),
            Parameter.of("blank", null),
            Parameter.secret("password", "hunter2"),
            Parameter.secret("left out", null));

    private static Flow flow(Element element, ParameterContext... others) {
        var contexts = Stream.concat(Stream.of(MAIN), Stream.of(others)).toArray(ParameterContext[]::new);
        return Flow.of(Group.of("Flow", element).withParameterContext(contexts[contexts.length - 1].name()), contexts);
    }

    private static Settings settings(Flow flow) {
        return ((Call) PLANNER.plan(flow).nodes().getFirst().step()).settings();
    }

    private static List<String> messages(Flow flow) {
        return PLANNER.review(flow).problems().stream().map(Problem::message).toList();
    }

    @Test
    void fillsParametersIntoPlainPropertiesAndExpressions() {
        Settings bound = settings(flow(
                CALL.with("Text", "#{host}:##{port}").with("Count", "#{'a b'}").with("Line", "${#{host}:toUpper()}")));

        assertThat(bound.text()).isEqualTo("db1:#{port}");
        assertThat(bound.count()).isEqualTo(7);
        assertThat(bound.line().evaluate()).isEqualTo("DB1");
    }

    @Test
    void takesAContextsOwnParameterThenTheFirstInheritedOne() {
        var first = ParameterContext.of("first", Parameter.of("x", "first"), Parameter.of("y", "first"))
                .inheriting("main");
        var second = ParameterContext.of(
                "second", Parameter.of("y", "second"), Parameter.of("host", "second"), Parameter.of("z", "second"));
        var own = ParameterContext.of("own", Parameter.of("x", "own")).inheriting("first", "second");

        assertThat(settings(flow(CALL.with("Text", "#{x} #{y} #{host} #{z}"), first, second, own))
                        .text())
                .isEqualTo("own first db1 second");
    }

    @Test
    void refusesBrokenInheritance() {
        assertThat(messages(flow(
                        CALL,
                        ParameterContext.of("a").inheriting("b"),
                        ParameterContext.of("b").inheriting("a"))))
                .containsExactly("parameter contexts inherit in a circle: b -> a -> b. Remove one of these links.");
        assertThat(messages(flow(CALL, ParameterContext.of("own").inheriting("mian"))))
                .containsExactly("the flow has no parameter context \"mian\". Did you mean \"main\"?");
        assertThat(messages(flow(
                        CALL,
                        ParameterContext.of("own", Parameter.of("password", "x"))
                                .inheriting("main"))))
                .singleElement()
                .asString()
                .contains("\"password\" both as sensitive and as not sensitive");
    }

    @Test
    void refusesInheritancePastTheLimit() {
        var chain = IntStream.range(0, 5000)
                .mapToObj(i -> ParameterContext.of("c" + i).inheriting(i == 0 ? "main" : "c" + (i - 1)));

        assertThat(messages(flow(CALL, chain.toArray(ParameterContext[]::new))))
                .containsExactly("parameter contexts inherit more than 100 deep here. Flatten them.");
    }

    @Test
    void namesAMissingParameter() {
        assertThat(messages(flow(CALL.with("Text", "#{hots}").with("Line", "${#{port}:plus(1)}"))))
                .containsExactly(
                        "the parameter context \"main\" has no parameter \"hots\". Did you mean \"host\"?",
                        "the parameter context \"main\" has no parameter \"port\". Add it there.");
    }

    @Test
    void doesNotHandAContextDownToInnerGroups() {
        assertThat(messages(flow(Group.of("Inner", CALL.with("Text", "#{host}")))))
                .containsExactly("it uses the parameter \"host\", but the group Flow / Inner has no parameter context."
                        + " Give it one: a group does not inherit its parent's.");
    }

    @Test
    void handsVariablesDownToInnerGroups() {
        Group inner = Group.of("Inner", CALL.with("Line", "${a}${b}${java.vendor:isEmpty()}"))
                .withVariable("b", "inner");
        Group root = Group.of("Flow", inner).withVariable("a", "outer").withVariable("b", "outer");

        assertThat(settings(Flow.of(root)).line().evaluate()).isEqualTo("outerinnerfalse");
    }

    @Test
    void treatsAParameterWithNoValueAsUnset() {
        Flow flow = flow(CALL.with("Count", "#{blank}").with("Text", "[#{blank}]"));

        assertThat(settings(flow).count()).isEqualTo(5);
        assertThat(settings(flow).text()).isEqualTo("[]");
        assertThat(messages(flow))
                .satisfiesExactly(
                        text -> assertThat(text)
                                .startsWith("the parameter \"blank\" has no value, so it counts as empty text."),
                        count -> assertThat(count)
                                .startsWith("the parameter \"blank\" has no value, so the property counts as unset."));
    }

    @Test
    void setsASensitiveParameterThatTheExportLeftOut() {
        Flow flow = flow(
                ProcessorSpec.of("Vault", "Vault").with("Master", "#{left out}").with("spare", "#{password}"));
        assertThat(messages(flow))
                .containsExactly(
                        "the parameter \"left out\" has no value. Give it one, as \"left out=...\" after the flow's name.");

        var vault = (Vault) PLANNER.plan(flow.withParameters(Map.of("left out", "s3cret")))
                .nodes()
                .getFirst()
                .step();
        assertThat(vault.settings().master().reveal()).isEqualTo("s3cret");
        assertThat(vault.settings().keys()).isEqualTo(Map.of("spare", new Secret("hunter2")));
    }

    @Test
    void refusesToSetAnUnknownParameter() {
        assertThatThrownBy(() -> flow(CALL).withParameters(Map.of("pasword", "hunter2")))
                .hasMessage("The flow has no parameter \"pasword\". Did you mean \"password\"?");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Text", "Line", "X-Header"})
    void keepsSensitiveParametersOutOfOtherProperties(String property) {
        assertThat(messages(flow(CALL.with(property, "Bearer #{password}"))))
                .singleElement()
                .asString()
                .startsWith("the parameter \"password\" is sensitive, and this property is not");
    }

    @Test
    void showsNoSensitiveValue() {
        var header = new PropertyValue("Bearer #{password}", true, false, Location.NOWHERE);
        ProcessorSpec call = CALL.with("Password", "hunter2").with("Token", "#{password}-${n:toNumber():divide(0)}");
        Flow flow = flow(call.with(call.configuration().with("Authorization", header)));
        Settings bound = settings(flow);

        assertThat(bound.headers().get("Authorization").evaluate()).isEqualTo("Bearer hunter2");
        assertThat(flow + " " + PLANNER.plan(flow) + bound.token().text()).doesNotContain("hunter2");
        assertThatThrownBy(() ->
                        bound.token().evaluate(FlowFile.create(Bytes.EMPTY, 0).with("n", "1")))
                .hasMessageStartingWith("the expression in a sensitive property failed.")
                .hasNoCause();
    }

    @Test
    void quotesNoSensitiveValueInAProblem() {
        assertThat(messages(flow(CALL.with("Token", "hunter2${a:nope()}"))))
                .containsExactly(
                        "the value is not valid. The cause is not shown, as it would quote a sensitive value.");
        assertThat(messages(flow(CALL.with("Count", "0").with("Password", "#{password}"))))
                .containsExactly("cannot use ********");
    }
}
