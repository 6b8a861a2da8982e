package dev.millrace.server.nodes;

/** The size of one server's Java process, or of several together. */
public record JvmFigures(int processors, long usedHeap, long totalHeap, long maxHeap, String javaVersion) {
    public static JvmFigures own() {
        Runtime jvm = Runtime.getRuntime();
        return new JvmFigures(
                jvm.availableProcessors(),
                jvm.totalMemory() - jvm.freeMemory(),
                jvm.totalMemory(),
                jvm.maxMemory(),
                Runtime.version().toString());
    }

    public JvmFigures plus(JvmFigures other) {
        return new JvmFigures(
                processors + other.processors,
                usedHeap + other.usedHeap,
                totalHeap + other.totalHeap,
                maxHeap + other.maxHeap,
                javaVersion);
    }
}
