cases:
  files the sample orders by the cities in the real CSV file:
    parameters:
      customers.file: {path: customers.csv}
    real: [Customers]
    send:
      Read: {file: in/orders.json}
    expect:
      By city/Write:
        any order:
          - attributes: {value: Leeds, record.count: 2}
          - attributes: {value: Bristol}
            records: {order: 2, customerId: c2, total: 7.25, customer: {name: Harbour Books, city: Bristol}}

  sets aside the orders of an unknown customer:
    lookups:
      Customers:
        c1: {name: Corner Cafe, city: Leeds}
    send:
      Read:
        records:
          - {order: 4, customerId: c1}
          - {order: 5, customerId: c9}
    expect:
      By city/Write: {attributes: {value: Leeds, record.count: 1}}
      Set aside: {attributes: {record.count: 1}}

  sets aside what cannot be written:
    lookups: {Customers: {}}
    replace: {By city/Write: failure}
    send:
      By city/records: {records: {order: 6, customer: {city: York}}}
    advance: 30 sec # What fails is penalized.
    expect:
      By city/Write: 1
      By city/failed: 1
      Set aside: {records: {order: 6, customer: {city: York}}}
