parameters: {file.records: 3}

cases:
  merges orders into one file:
    send:
      Consume:
        - records: [{id: 1, customer: Ann, amount: 12.50}, {id: 2, customer: Bo, amount: 0.99}]
        - records: {id: 3, customer: Cy, amount: 1234567890123456.78}
    expect:
      Write: {attributes: {record.count: 3, mime.type: application/parquet}}

  sets aside a message that is no order:
    send:
      Consume/parse failure: {text: "id=4"}
    expect:
      Set aside: {text: "id=4"}

  commits no offset if the file is not written:
    replace: {Write: failure}
    send:
      Consume: {records: [{id: 1, customer: Ann, amount: 1}, {id: 2, customer: Bo, amount: 2}, {id: 3, customer: Cy, amount: 3}]}
    expect: {rolled back: 1}
