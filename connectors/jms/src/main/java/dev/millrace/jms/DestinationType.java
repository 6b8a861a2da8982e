package dev.millrace.jms;

import dev.millrace.api.setting.Choice;
import jakarta.jms.Destination;
import jakarta.jms.JMSException;
import jakarta.jms.Session;

/** The two kinds of destination. */
public enum DestinationType {
    /** Each message goes to one consumer. */
    @Choice("QUEUE")
    QUEUE,
    /** Each message goes to every subscription. */
    @Choice("TOPIC")
    TOPIC;

    Destination named(String name, Session session) throws JMSException {
        return this == QUEUE ? session.createQueue(name) : session.createTopic(name);
    }
}
