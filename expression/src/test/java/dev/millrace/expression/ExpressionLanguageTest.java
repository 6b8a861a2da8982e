package dev.millrace.expression;

import static dev.millrace.expression.Fixture.FILE;
import static dev.millrace.expression.Fixture.compile;
import static dev.millrace.expression.Fixture.environment;
import static dev.millrace.expression.Fixture.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import dev.millrace.api.Expression;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ExpressionLanguageTest {
    @Test
    void looksInVariablesThenTheFlowFileThenTheEnvironment() {
        assertThat(compile("${count} ${name} ${REGION}").evaluate(FILE, Map.of("count", "1")))
                .isEqualTo("1 Ada Lovelace eu");
        assertThat(evaluate("${fileSize} ${entryDate} ${lineageStartDate} ${uuid}"))
                .isEqualTo("5 1000 1000 " + FILE.id());
        assertThat(compile("${name}[${fileSize}${uuid}${filename}]").evaluate()).isEqualTo("hidden[]");
    }

    @Test
    void keepsStateApartFromAttributes() {
        var variables = Map.of(ExpressionLanguage.stateVariable("count"), "9");
        assertThat(compile("${getStateValue('count')} ${count} ${allMatchingAttributes('.*count'):count()}")
                        .evaluate(FILE, variables))
                .isEqualTo("9 42 1");
    }

    @Test
    void readsTheEnvironmentsClock() {
        assertThat(evaluate("${now():toInstant()}")).isEqualTo("2030-05-06T07:08:09.123Z");
    }

    @Test
    void sharesOneCounterWithinAnEnvironment() {
        Environment shared = environment();
        var first = ExpressionLanguage.compile("${name:append('${nextInt()}')}", shared);
        var second = ExpressionLanguage.compile("${nextInt()}", shared.withParameters(name -> null));
        assertThat(List.of(first.evaluate(FILE), second.evaluate(), evaluate("${nextInt()}")))
                .containsExactly("Ada Lovelace0", "1", "0");
        assertThat(first.isOrdered()).isTrue();
        assertThat(compile("${UUID()}").isOrdered()).isFalse();
    }

    @Test
    void skipsComments() {
        assertThat(evaluate("${name # it's {odd}\n  :toUpper() # more\n}")).isEqualTo("ADA LOVELACE");
    }

    @Test
    void knowsWhatIsConstant() {
        assertThat(compile("#{limit}: ${#{limit}:multiply(2)}").constant()).contains("7: 14");
        assertThat(compile("").constant()).contains("");
        assertThat(compile("${REGION}").constant()).isEmpty();
        assertThat(compile("${now()}").constant()).isEmpty();
    }

    @Test
    void acceptsAFailingConstantInABranchThatIsNotTaken() {
        assertThat(evaluate("${#{blank}:isEmpty():ifElse('none', ${#{blank}:toDate('yyyy')})}"))
                .isEqualTo("none");
    }

    @Test
    void convertsEachDistinctResultOnce() {
        var conversions = new AtomicInteger();
        Expression<Integer> number = ExpressionLanguage.compile("${count}", environment(), text -> {
            conversions.incrementAndGet();
            return Integer.valueOf(text);
        });
        assertThat(List.of(number.evaluate(FILE), number.evaluate(FILE))).containsExactly(42, 42);
        assertThat(conversions).hasValue(1);
        assertThatThrownBy(() -> number.evaluate(FILE.with("count", "many")))
                .isInstanceOf(BadDataException.class)
                .hasMessageContainingAll("\"${count}\" gave a value that cannot be used", "many");
        assertThatThrownBy(() -> ExpressionLanguage.compile("many", environment(), Integer::valueOf))
                .isInstanceOf(NumberFormatException.class);
    }

    @Test
    void dividesATemplateIntoFixedTextAndData() {
        var parts = ExpressionLanguage.parts(compile("a = '${name}' and b < #{limit}"));
        assertThat(parts)
                .map(part -> part.constant().orElseGet(() -> "<" + part.evaluate(FILE) + ">"))
                .containsExactly("a = '", "<Ada Lovelace>", "' and b < ", "7");
    }

    @Test
    void takesOneTestAsACondition() {
        assertThat(ExpressionLanguage.condition(" ${count:gt(1)}\n", environment())
                        .test(FILE))
                .isTrue();
        assertThat(ExpressionLanguage.condition("${flag:and(${missing})}", environment())
                        .test(FILE))
                .isFalse();
        assertThat(ExpressionLanguage.condition("true", environment()).constant())
                .contains(true);
        assertThatThrownBy(() -> ExpressionLanguage.condition("${total:toNumber()}", environment()))
                .hasMessage("""
                the condition gives a number, not true or false (column 9).
                    ${total:toNumber()}
                            ^^^^^^^^^^
                Compare it with something, for example ${total:gt(500)}.""");
        assertThatThrownBy(() -> ExpressionLanguage.condition("${a:isNull()} or ${b:isNull()}", environment()))
                .hasMessageContaining("a condition is one expression, with nothing around it");
    }

    @Test
    void substitutesParametersAndNothingElse() {
        assertThat(ExpressionLanguage.substituteParameters(
                        "#{limit} #{'a b'} ##{limit} ###{limit} [#{unset}] ## ${name} #{greeting} #{open",
                        environment().parameters()))
                .isEqualTo("7 spaced #{limit} #7 [] ## ${name} Hi ${name} #{open");
    }

    @Test
    void pointsAtAFaultyParameterWithoutShowingIt() {
        assertThatThrownBy(() -> compile("x #{secret}"))
                .hasMessageContainingAll("column 3", "x #{secret}")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesExpressionsPastTheLimits() {
        assertThat(evaluate("${name:append(".repeat(64) + "''" + ")}".repeat(64)))
                .hasSize(64 * 12);
        assertThatThrownBy(() -> compile("${".repeat(100_000) + "a}")).hasMessageContaining("nested more than 64 deep");
        assertThat(evaluate("${name" + ":trim()".repeat(490) + "}")).isEqualTo("Ada Lovelace");
        assertThatThrownBy(() -> compile("${a" + ":trim()".repeat(100_000) + "}"))
                .hasMessageContaining("more than 500 functions");
    }
}
