package dev.millrace.records.csv;

import dev.millrace.api.setting.Choice;
import dev.millrace.records.csv.Dialect.Blanks;

/** A kind of CSV. */
public enum CsvFormat {
    /** The one that the other properties describe. */
    @Choice(value = "custom", label = "Custom Format")
    CUSTOM(new Dialect(",", "\"", "\\", "", "", Blanks.TRIMMED, false), "\n"),
    /** Commas and double quotes, as RFC 4180 has them. Lines end in CR LF. */
    @Choice(value = "rfc-4180", label = "RFC 4180", formerly = "RFC4180")
    RFC_4180(new Dialect(",", "\"", "", "", "", Blanks.KEPT, true), "\r\n"),
    /** What Excel saves where the decimal mark is a point; the same as RFC 4180. */
    @Choice(value = "excel", label = "Microsoft Excel")
    EXCEL(RFC_4180.dialect, "\r\n"),
    /** Tabs and double quotes. Spaces around a value are dropped. */
    @Choice(value = "tdf", label = "Tab-Delimited")
    TDF(new Dialect("\t", "\"", "", "", "", Blanks.OUTSIDE_QUOTES, false), "\r\n"),
    /** What MySQL's SELECT INTO OUTFILE writes: tabs, backslash escapes, no quotes, and a backslash and N for null. */
    @Choice(value = "mysql", label = "MySQL Format")
    MYSQL(new Dialect("\t", "", "\\", "", "\\N", Blanks.KEPT, true), "\n"),
    /** What Informix's UNLOAD writes: vertical bars and backslash escapes. */
    @Choice(value = "informix-unload", label = "Informix Unload")
    INFORMIX_UNLOAD(new Dialect("|", "\"", "\\", "", "", Blanks.KEPT, false), "\n"),
    /** What Informix's UNLOAD writes with escaping off: commas and double quotes. */
    @Choice(value = "informix-unload-csv", label = "Informix Unload Escape Disabled")
    INFORMIX_UNLOAD_CSV(new Dialect(",", "\"", "", "", "", Blanks.KEPT, false), "\n"),
    /** As RFC 4180, but an empty line is never a row. */
    @Choice(value = "default", label = "Default Format")
    DEFAULT(INFORMIX_UNLOAD_CSV.dialect, "\r\n");

    public static final String PROPERTY = "CSV Format";

    @SuppressWarnings("ImmutableEnumChecker") // A record of strings.
    final Dialect dialect;

    final String lineBreak;

    CsvFormat(Dialect dialect, String lineBreak) {
        this.dialect = dialect;
        this.lineBreak = lineBreak;
    }
}
