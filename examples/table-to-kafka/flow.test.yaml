cases:
  publishes the rows that were found:
    send:
      Read changes: {records: [{id: 1, name: Customer 1, tier: gold}, {id: 2, name: Customer 2, tier: basic}]}
    expect:
      Publish: {records: [{id: 1, name: Customer 1, tier: gold}, {id: 2, name: Customer 2, tier: basic}]}
