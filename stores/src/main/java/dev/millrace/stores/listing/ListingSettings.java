package dev.millrace.stores.listing;

import dev.millrace.api.record.RecordWriter;
import dev.millrace.api.setting.Choice;
import dev.millrace.api.setting.Default;
import dev.millrace.api.setting.NoEffect;
import dev.millrace.api.setting.Property;
import dev.millrace.api.setting.When;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The settings that every listing has in NiFi.
 *
 * @param strategy Which entries each listing sends.
 * @param writer If set, each listing is one FlowFile with a record for each entry.
 * @param window How far back the first listing goes, if it is limited.
 * @param initialTarget What the first listing sends.
 */
@NoEffect(
        value = {"Target System Timestamp Precision", "target-system-timestamp-precision"},
        because = "Each entry is remembered, so equal times lose nothing.")
@NoEffect(
        value = {"Entity Tracking State Cache", "et-state-cache"},
        because = "What was listed is kept in the step's own state.")
@NoEffect(
        value = {"Entity Tracking Node Identifier", "et-node-identifier"},
        because = "Each node has its own state.")
@NoEffect(value = "Distributed Cache Service", because = "NiFi only read the state of its first releases from it.")
public record ListingSettings(
        @Property(value = "Listing Strategy", nifi23 = "listing-strategy") @Default("TIMESTAMPS")
        Strategy strategy,

        @Property(value = "Record Writer", nifi23 = "record-writer") @Nullable
        RecordWriter writer,

        @Property(value = "Entity Tracking Time Window", nifi23 = "et-time-window", environment = true)
        @When(property = "Listing Strategy", is = "ENTITIES")
        @Default("3 hours")
        Duration window,

        @Property(value = "Entity Tracking Initial Listing Target", nifi23 = "et-initial-listing-target")
        @When(property = "Listing Strategy", is = "ENTITIES")
        @Default("ALL")
        InitialTarget initialTarget) {

    /** For a component that declares these settings under other keys. */
    public static ListingSettings of(Strategy strategy, @Nullable RecordWriter writer) {
        return new ListingSettings(strategy, writer, Duration.ZERO, InitialTarget.ALL);
    }

    public enum Strategy {
        /** Those that are new or have changed, whatever their times. */
        @Choice(value = "timestamps", label = "Tracking Timestamps")
        TIMESTAMPS,
        /** The same, and the first listing can be limited. */
        @Choice(value = "entities", label = "Tracking Entities")
        ENTITIES,
        /** The same as Tracking Timestamps. */
        @Choice(value = "time-window", label = "Time Window")
        TIME_WINDOW,
        /** All, every time. */
        @Choice(value = "none", label = "No Tracking")
        NONE
    }

    public enum InitialTarget {
        /** Everything. */
        @Choice(value = "all", label = "All Available")
        ALL,
        /** What changed within the time window. Anything older is never listed. */
        @Choice(value = "window", label = "Tracking Time Window")
        WINDOW
    }
}
