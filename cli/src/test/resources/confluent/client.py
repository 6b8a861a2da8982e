"""Confluent's own client: client.py BROKERS REGISTRY produce|consume"""
import json
import sys
from decimal import Decimal

from confluent_kafka import Consumer, Producer
from confluent_kafka.schema_registry import Schema, SchemaRegistryClient, SchemaRegistryError
from confluent_kafka.schema_registry.avro import AvroDeserializer, AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

brokers, url, action = sys.argv[1:]
registry = SchemaRegistryClient({"url": url})
AMOUNT = {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 20, "scale": 2}}


def payment(*fields):
    return json.dumps({"type": "record", "name": "Payment", "fields": [AMOUNT, *fields]})


def produce():
    old = AvroSerializer(registry, payment({"name": "id", "type": "int"}))
    new = AvroSerializer(registry, payment({"name": "id", "type": "long"}, {"name": "payer", "type": "string", "default": "?"}))
    producer = Producer({"bootstrap.servers": brokers})
    for serializer, record in [
        (old, {"id": 1, "amount": Decimal("12345678901234567.89")}),
        (new, {"id": 2**40, "amount": Decimal("-0.10"), "payer": "Zoë"}),
        (old, {"id": 3, "amount": Decimal("5.00")}),
    ]:
        producer.produce("payments", serializer(record, SerializationContext("payments", MessageField.VALUE)))
    assert producer.flush(30) == 0
    try:
        registry.register_schema("payments-value", Schema(payment({"name": "id", "type": "boolean"}), "AVRO"))
    except SchemaRegistryError as refusal:
        print("versions", registry.get_versions("payments-value"), "refused", refusal.error_code)


def consume():
    deserializer = AvroDeserializer(registry)
    consumer = Consumer({"bootstrap.servers": brokers, "group.id": "python", "auto.offset.reset": "earliest"})
    consumer.subscribe(["payments-copied"])
    for message in consumer.consume(3, timeout=30):
        record = deserializer(message.value(), SerializationContext(message.topic(), MessageField.VALUE))
        print(record["id"], record["amount"], ascii(record["payer"]))
    consumer.close()


{"produce": produce, "consume": consume}[action]()
