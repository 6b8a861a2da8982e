cases:
  publishes what it reads:
    send:
      Read: {file: in/orders.csv}
    expect:
      Publish: {attributes: {filename: orders.csv}}

  names each file after the place of its first message:
    send:
      Consume:
        text: "id,item\n1,kettle\n"
        attributes: {kafka.topic: orders, kafka.partition: "2", kafka.offset: "40"}
    expect:
      Write: {attributes: {filename: orders-2-40.csv}}

  sets aside a message that is not JSON:
    send:
      Consume/parse failure: {text: "id=4"}
    expect:
      Set aside: {text: "id=4"}
