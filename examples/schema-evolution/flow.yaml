name: Schema evolution
comments: >-
  An old and a new producer write Avro to one topic, and an old and a new consumer each read all of it in the shape that they
  know. Version 2 drops the fax number and adds a currency. Both fields have defaults, so either version can read the other.

parameters:
  brokers: localhost:9092
  registry: http://localhost:8081
  order.v1: |
    {"type": "record", "name": "Order", "fields": [
      {"name": "id", "type": "long"},
      {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}},
      {"name": "fax", "type": ["null", "string"], "default": null}]}
  order.v2: |
    {"type": "record", "name": "Order", "fields": [
      {"name": "id", "type": "long"},
      {"name": "amount", "type": {"type": "bytes", "logicalType": "decimal", "precision": 12, "scale": 2}},
      {"name": "currency", "type": "string", "default": "EUR"}]}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}
  Registry: {ConfluentSchemaRegistry: {Schema Registry URLs: "#{registry}"}}
  Header in: {ConfluentEncodedSchemaReferenceReader: }
  Header out: {ConfluentEncodedSchemaReferenceWriter: {Register Under Subject: orders-value, Schema Registry: Registry}}

groups:
  Old: {include: generation.yaml, parameters: {generation: old, schema: "#{order.v1}"}}
  New: {include: generation.yaml, parameters: {generation: new, schema: "#{order.v2}"}}
