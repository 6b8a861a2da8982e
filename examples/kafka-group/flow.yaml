name: Invoices
comments: Copies invoices exactly once. Each process that runs it takes a share of the partitions, and signs its work.
Execution Engine: STATELESS
Dead Letter Topic: invoices-dead
parameters: {brokers: "localhost:9092", member: first}

services:
  Kafka: {Kafka3ConnectionService: {Bootstrap Servers: "#{brokers}"}}

steps:
  Consume:
    ConsumeKafka: {Kafka Connection Service: Kafka, Group ID: billing, Topics: invoices, Auto Offset Reset: earliest}
    routes: {success: Check}
  Check:
    EvaluateJsonPath: {Destination: flowfile-attribute, invoice: $.id}
    routes: {matched: Sign, unmatched: bad, failure: bad}
  Sign:
    UpdateAttribute: {member: "#{member}"}
    routes: {success: Publish}
  Publish:
    PublishKafka: {Kafka Connection Service: Kafka, Topic Name: invoices-booked, FlowFile Attribute Header Pattern: invoice|member}
    routes: {failure: bad}
    terminate: [success]

outputs:
  bad: {Port Function: FAILURE}
