package dev.millrace.flow.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.api.BadDataException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    static final ZoneId NEW_YORK = ZoneId.of("America/New_York");

    @Test
    void aDailyJobFiresOnceOnTheDaysThatTheClockChanges() {
        assertThat(firings("0 30 2 * * ?", "2027-03-13T00:00-05:00", 3))
                .containsExactly("2027-03-13T02:30-05:00", "2027-03-14T03:00-04:00", "2027-03-15T02:30-04:00");
        assertThat(firings("0 30 1 * * ?", "2027-11-06T00:00-04:00", 3))
                .containsExactly("2027-11-06T01:30-04:00", "2027-11-07T01:30-04:00", "2027-11-08T01:30-05:00");
    }

    @ParameterizedTest
    @CsvSource({"*/15 * * * * ?,15", "0/15 * * * * *,15", "every 15 sec,15", "0 0 * * * ?,3600", "@hourly,3600"})
    void aFrequentJobHasNoGapOverEitherChange(String text, long seconds) {
        for (String start : List.of("2027-03-14T00:30-05:00", "2027-11-07T00:30-04:00")) {
            List<Instant> times = firings(text, start, 800).stream()
                    .map(time -> OffsetDateTime.parse(time).toInstant())
                    .toList();
            for (int i = 1; i < times.size(); i++)
                assertThat(Duration.between(times.get(i - 1), times.get(i))).hasSeconds(seconds);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 0 8 ? * 7                 | 2027-01-10T08:00-05:00
            0 0 8 ? * 7 *               | 2027-01-09T08:00-05:00
            0 0 8 ? * sat               | 2027-01-09T08:00-05:00
            0 0 8 L * ?                 | 2027-01-31T08:00-05:00
            0 0 8 LW * ?                | 2027-01-29T08:00-05:00
            0 0 8 ? * FRI#3             | 2027-01-15T08:00-05:00
            0 0 8 1 1 ? 2030-2031       | 2030-01-01T08:00-05:00
            0 0 0 29 2 ?                | 2028-02-29T00:00-05:00
            0 0 8 * * ? except MON-THU  | 2027-01-08T08:00-05:00
            every 1 sec except 2027-01-01..2027-06-30 | 2027-07-01T00:00-04:00
            every 7 days except 0:00-9:30             | 2027-01-04T09:30-05:00
            """)
    void firesFirstAt(String text, String expected) {
        assertThat(firings(text, "2027-01-04T00:00-05:00", 1)).containsExactly(expected);
    }

    @Test
    void everyThreeHoursNotAtNightOrOnSaturdaysAndAtEightOnTheFirst() {
        var timing = new Timing(
                ScheduleText.named(
                        "daytime: every 3 hours except 22:00-06:00, Saturday\n\nmonthly: 0 0 8 1 * ?", NEW_YORK),
                Timing.Overlap.ALLOW,
                Timing.Missed.SKIP);
        assertThat(timing.firingsFrom(
                        OffsetDateTime.parse("2027-04-30T16:00-04:00").toInstant(), 5))
                .extracting(firing ->
                        firing.schedule() + " " + firing.time().atZone(NEW_YORK).toLocalDateTime())
                .containsExactly(
                        "daytime 2027-04-30T18:00",
                        "daytime 2027-04-30T21:00",
                        "monthly 2027-05-01T08:00",
                        "daytime 2027-05-02T06:00",
                        "daytime 2027-05-02T09:00");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            every 3 hours                   | the line "every 3 hours" names no schedule
            a: every 3 parsecs              | in the schedule "a", "3 parsecs" is not a length of time
            a: 0 0 25 * * ?                 | "0 0 25 * * ?" is not a cron expression: Invalid value for HourOfDay
            a: 0 0 8 30 2 ?                 | it would never fire
            a: every 1 hour except MON-SUN  | it would never fire
            a: every 1 hour except night    | "night" is not something to exclude. Write hours (22:00-06:00)
            a: 0 0 8 1 1 ? soon             | "SOON" is not a year
            """)
    void refuses(String text, String message) {
        assertThatThrownBy(() -> ScheduleText.named(text, NEW_YORK)).hasMessageContaining(message);
    }

    @Test
    void anyTextIsRefusedOrGivesFiringsThatMoveOn() {
        var random = new Random(7);
        String[] seeds = {
            "a: every 90 min except 22:00-06:00, SAT",
            "b: 0 */5 1-3 L * ? 2027/2 except 2027-03-14",
            "c: 5 30 2 ? * 6#2"
        };
        String alphabet = "0123456789*/-,?L#W: .@";
        for (int round = 0; round < 1500; round++) {
            var text = new StringBuilder(seeds[round % seeds.length]);
            for (int edits = random.nextInt(3); edits >= 0; edits--)
                text.setCharAt(random.nextInt(text.length()), alphabet.charAt(random.nextInt(alphabet.length())));
            try {
                Instant start = LocalDate.of(2027, 3, 13).atStartOfDay(NEW_YORK).toInstant();
                var timing = new Timing(
                        ScheduleText.named(text.toString(), NEW_YORK), Timing.Overlap.ALLOW, Timing.Missed.SKIP);
                assertThat(timing.firingsFrom(start, 4))
                        .as("%s", text)
                        .doesNotHaveDuplicates()
                        .allMatch(firing -> !firing.time().isBefore(start));
            } catch (BadDataException refused) {
                assertThat(refused.getMessage()).endsWith(".");
            }
        }
    }

    private static List<String> firings(String text, String from, int count) {
        return new Timing(ScheduleText.named("job: " + text, NEW_YORK), Timing.Overlap.ALLOW, Timing.Missed.SKIP)
                .firingsFrom(OffsetDateTime.parse(from).toInstant(), count).stream()
                        .map(firing -> firing.time()
                                .atZone(NEW_YORK)
                                .toOffsetDateTime()
                                .toString())
                        .toList();
    }
}
