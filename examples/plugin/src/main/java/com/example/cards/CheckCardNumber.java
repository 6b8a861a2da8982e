package com.example.cards;

import dev.millrace.api.Expression;
import dev.millrace.api.FlowFile;
import dev.millrace.api.Output;
import dev.millrace.api.Processor;
import dev.millrace.api.Route;
import dev.millrace.api.setting.Component;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.Writes;
import java.util.List;
import java.util.Set;

/** Sorts FlowFiles by whether a card number has the right check digit. Spaces and hyphens in it are ignored. */
@Component
public record CheckCardNumber(CheckCardNumber.Settings settings) implements Processor {
    /** The last four digits of a valid number. */
    @Writes
    static final String LAST_FOUR = "card.last4";

    static final Route VALID = new Route("valid");
    static final Route INVALID = new Route("invalid");

    /**
     * @param number The number to check.
     * @param fewestDigits A shorter number is invalid.
     */
    public record Settings(
            @Property("Card Number") Expression<String> number,

            @Property(value = "Fewest Digits", min = 4) @Default("12")
            int fewestDigits) {}

    @Override
    public Set<Route> routes() {
        return Set.of(VALID, INVALID);
    }

    @Override
    public void process(List<FlowFile> batch, Output out) {
        for (FlowFile file : batch) {
            String digits = settings.number().evaluate(file).replace(" ", "").replace("-", "");
            if (digits.length() >= settings.fewestDigits() && passesLuhn(digits)) {
                out.send(VALID, file.with(LAST_FOUR, digits.substring(digits.length() - 4)));
            } else {
                out.send(INVALID, file);
            }
        }
    }

    private static boolean passesLuhn(String digits) {
        int sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int digit = digits.charAt(digits.length() - 1 - place) - '0';
            if (digit < 0 || digit > 9) return false;
            int weighted = place % 2 == 0 ? digit : 2 * digit;
            sum += weighted / 10 + weighted % 10;
        }
        return sum % 10 == 0;
    }
}
