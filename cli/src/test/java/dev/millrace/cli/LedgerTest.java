package dev.millrace.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LedgerTest {
    @Test
    void findsEachKindOfFault() {
        assertThat(findings(0, 1, 2)).isEqualTo(Ledger.Findings.NONE);
        assertThat(findings(0, 2)).isEqualTo(new Ledger.Findings(1, 0, 0));
        assertThat(findings(0, 1, 1, 2)).isEqualTo(new Ledger.Findings(0, 1, 0));
        assertThat(findings(0, 2, 1)).isEqualTo(new Ledger.Findings(0, 0, 1));
    }

    static Ledger.Findings findings(int... numbers) {
        var ledger = new Ledger(1);
        for (int number : numbers) ledger.note(0, number);
        return ledger.findings(3);
    }
}
