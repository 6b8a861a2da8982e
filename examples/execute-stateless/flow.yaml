name: Exactly once, as in NiFi 1.15
comments: >-
  NiFi's recipe for exactly once: ExecuteStateless runs a flow whose consumer leaves its offsets to a transactional
  publisher. A new flow needs none of this; see the example "charges".

parameters:
  brokers: localhost:9092
  tables: {value: ., description: The folder of accounts.csv and cards.csv.}

steps:
  Enrich charges:
    ExecuteStateless:
      Dataflow File: enrich-charges.yaml
      Failure Ports: failure
      Content Storage Strategy: Store Content on Heap
      # These set the parameters of that flow.
      brokers: "#{brokers}"
      tables: "#{tables}"
      group: enrich-charges
    routes: {output: Done}
    terminate: [original, failure, timeout] # Only incoming FlowFiles take these, and there are none.

  Done:
    UpdateAttribute: {done: "true"}
    terminate: [success]
