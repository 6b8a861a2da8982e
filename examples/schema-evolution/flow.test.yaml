# The Kafka steps are replaced, and their Avro with them, so this tests the routes only.
cases:
  each generation publishes its own files:
    send: {Old/Read: {file: in/old/order-1.json}}
    expect: {Old/Publish: 1, New/Publish: 0}

  an order that the schema or the registry refuses is set aside:
    replace: {New/Publish: failure}
    send: {New/Read: {records: {id: 3}}}
    advance: 1 min
    expect: {New/Publish: 1, New/Set aside: {records: {id: 3}}}

  a message that is not Avro is set aside:
    send: {Old/Consume/parse failure: {text: hello}}
    expect: {Old/Set aside: {text: hello}}
