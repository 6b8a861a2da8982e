# Consume, Publish and Reject are replaced without being asked, so this needs no broker and no database.
lookups:
  Look up account:
    "0010001": {name: Customer 1, tier: gold}
  Look up card:
    card-42: {name: Customer 2, tier: basic}

cases:
  adds the customer from the table for each kind:
    send:
      Consume:
        records:
          - {id: 1, kind: account, identifier: "0010001", amount: 12345678901234567.89}
          - {id: 2, kind: card, identifier: card-42, amount: 12.50}
    expect:
      Publish:
        any order:
          - records: {id: 1, kind: account, identifier: "0010001", amount: 12345678901234567.89, customer: {name: Customer 1, tier: gold}}
          - records: {id: 2, kind: card, identifier: card-42, amount: 12.50, customer: {name: Customer 2, tier: basic}}

  rejects a charge of another kind:
    send:
      Consume: {records: {id: 3, kind: voucher}}
    expect:
      Reject: {records: {id: 3, kind: voucher}, attributes: {kind: voucher}}

  rejects a message that is not JSON:
    send:
      Consume/parse failure: {text: "id=4"}
    expect:
      Reject: {text: "id=4"}

  rejects a charge that the broker refuses:
    replace: {Publish: failure}
    send:
      Consume: {records: {id: 5, kind: card, identifier: card-42}}
    expect:
      Publish: 1
      Reject: {records: {id: 5, kind: card, identifier: card-42, customer: {name: Customer 2, tier: basic}}}
