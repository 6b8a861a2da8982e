package dev.millrace.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** What {@code check} found in all of its files. */
record CheckReport(List<CheckedFile> files) {
    /**
     * A component that Millrace lacks.
     *
     * @param flows how many need it
     * @param alone how many of those lack no other
     */
    record Gap(String component, int flows, int alone) {}

    CheckedFile.Status status() {
        return files.stream()
                .map(CheckedFile::status)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    /** The most needed first. */
    List<Gap> gaps() {
        var gaps = new TreeMap<String, Gap>();
        for (CheckedFile file : files) {
            for (String name : file.missing()) {
                gaps.merge(
                        name,
                        new Gap(name, 1, file.missing().size() == 1 ? 1 : 0),
                        (sum, one) -> new Gap(name, sum.flows() + 1, sum.alone() + one.alone()));
            }
        }
        return gaps.values().stream()
                .sorted(Comparator.comparingInt(Gap::flows).reversed())
                .toList();
    }

    @Override
    public String toString() {
        var parts = new ArrayList<>(files.stream().map(CheckedFile::toString).toList());
        if (files.size() == 1) return parts.getFirst();
        var table = new Table("lrr").row("Missing component", "Flows blocked", "Missing no other");
        List<Gap> gaps = gaps();
        for (Gap gap : gaps) table.row(gap.component(), Table.number(gap.flows()), Table.number(gap.alone()));
        if (!gaps.isEmpty()) parts.add(table.toString());
        parts.add(files.size() + " files: " + count(CheckedFile.Status.VALID) + " valid, "
                + count(CheckedFile.Status.INVALID) + " with errors, " + count(CheckedFile.Status.UNREADABLE)
                + " unreadable");
        return String.join("\n\n", parts);
    }

    private long count(CheckedFile.Status status) {
        return files.stream().filter(file -> file.status() == status).count();
    }
}
