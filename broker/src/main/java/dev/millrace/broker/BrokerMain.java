package dev.millrace.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import kafka.Kafka;
import kafka.tools.StorageTool;
import org.apache.kafka.common.utils.Utils;

/** The child process: one Kafka node, which lives no longer than its parent. */
public final class BrokerMain {
    private BrokerMain() {}

    /** Takes the cluster's id and the node's configuration file. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Thread.ofPlatform().daemon().name("parent-watch").start(BrokerMain::haltWithParent);
        LastLife.fence(Utils.loadProps(args[1]));
        String[] format = {"format", "--ignore-formatted", "--cluster-id", args[0], "--config", args[1]};
        int status = StorageTool.execute(format, System.err);
        if (status != 0) System.exit(status);
        Kafka.main(new String[] {args[1]});
    }

    /** The parent holds the other end of standard input, which the system closes however it dies. */
    private static void haltWithParent() {
        try {
            System.in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
