# The steps of the inner flow are tested like any others.
parameters: {tables: {path: .}}
real: [Accounts, Cards]

cases:
  adds the customer from the table for each kind:
    send:
      Consume:
        records:
          - {id: 1, kind: account, identifier: "0010001"}
          - {id: 2, kind: card, identifier: card-42}
    expect:
      Publish:
        any order:
          - records: {id: 1, kind: account, identifier: "0010001", customer: {first_name: Customer, last_name: One}}
          - records: {id: 2, kind: card, identifier: card-42, customer: {first_name: Customer, last_name: Two}}

  one bad charge rolls the whole poll back:
    send:
      Consume: {records: [{id: 3, kind: card, identifier: card-42}, {id: 4, kind: voucher}]}
    expect: {rolled back: 1, Publish: 0}
