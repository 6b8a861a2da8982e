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
    # A step after "output" would be outside the transaction. The other three are for incoming FlowFiles, and there are none.
    terminate: [output, original, failure, timeout]
