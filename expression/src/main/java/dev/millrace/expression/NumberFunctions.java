package dev.millrace.expression;

import java.math.BigInteger;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** Functions of numbers. */
final class NumberFunctions {
    private NumberFunctions() {}

    static @Nullable Node compile(Call call) {
        return switch (call.name()) {
            case "plus" -> arithmetic(call, Arithmetic.PLUS);
            case "minus" -> arithmetic(call, Arithmetic.MINUS);
            case "multiply" -> arithmetic(call, Arithmetic.MULTIPLY);
            case "divide" -> arithmetic(call, Arithmetic.DIVIDE);
            case "mod" -> arithmetic(call, Arithmetic.MOD);
            case "toNumber" -> maps(call, (number, scope) -> Numbers.truncate(number));
            case "toDecimal" -> maps(call, (number, scope) -> Numbers.isWhole(number) ? Numbers.exact(number) : number);
            case "toRadix" -> toRadix(call);
            case "fromRadix" -> fromRadix(call);
            case "math" -> math(call);
            default -> null;
        };
    }

    private static Node maps(Call call, Call.Body<Number> body) {
        return call.maps(call.subject().asNumber(), Kind.NUMBER, null, body);
    }

    private static Node arithmetic(Call call, Arithmetic operator) {
        Eval<Number> operand = call.argument(0).asNumber();
        return maps(call, (left, scope) -> {
            Number right = operand.get(scope);
            return right == null ? null : operator.apply(left, right);
        });
    }

    private static Node toRadix(Call call) {
        Eval<Integer> base = call.prepared(0, NumberFunctions::radix);
        Eval<Integer> width = call.has(1) ? call.integer(1) : scope -> 0;
        return call.maps(call.subject().asNumber(), Kind.TEXT, null, (number, scope) -> {
            Integer radix = base.get(scope);
            if (radix == null) return null;
            BigInteger whole = Numbers.exact(number).toBigInteger();
            String sign = whole.signum() < 0 ? "-" : "";
            String digits = whole.abs().toString(radix);
            long zeros = (long) width.getOr(scope, 0) - sign.length() - digits.length();
            return sign + "0".repeat(Limits.checkLength(Math.max(zeros, 0))) + digits;
        });
    }

    private static Node fromRadix(Call call) {
        Eval<Integer> base = call.prepared(0, NumberFunctions::radix);
        return call.maps(call.text(), Kind.NUMBER, null, (digits, scope) -> {
            Integer radix = base.get(scope);
            try {
                return radix == null ? null : Numbers.parse(digits, radix);
            } catch (NumberFormatException e) {
                throw new IllegalArgumentException(Span.quote(digits) + " is not a number in base " + radix, e);
            }
        });
    }

    private static int radix(String text) {
        Number number = Numbers.parse(text);
        int radix = number == null ? 0 : (int) number.doubleValue();
        if (radix < Character.MIN_RADIX || radix > Character.MAX_RADIX) {
            throw new IllegalArgumentException(Span.quote(text) + " is not a base from 2 to 36");
        }
        return radix;
    }

    private static Node math(Call call) {
        var operands = new ArrayList<Eval<Number>>();
        if (call.hasSubject()) operands.add(call.subject().asNumber());
        if (call.hasSubject() && call.has(1)) operands.add(call.argument(1).asNumber());
        Eval<MathMethod> named = call.prepared(0, name -> MathMethod.named(name, operands.size()));
        return call.gives(Kind.NUMBER, operands.isEmpty() ? Variability.VARYING : Variability.CONSTANT, scope -> {
            var values = new ArrayList<Number>();
            for (Eval<Number> operand : operands) {
                Number value = operand.get(scope);
                if (value == null) return null;
                values.add(value);
            }
            MathMethod method = named.get(scope);
            return method == null ? null : method.apply(values);
        });
    }
}
