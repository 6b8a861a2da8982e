parameters: {zip.file: {path: zip-codes.csv}}
real: [Zip codes]

cases:
  publishes the orders of the chosen cities:
    send:
      Consume: {records: [{id: 1, zip: "02108"}, {id: 2, zip: "10001"}]}
    expect:
      Publish: {records: {id: 1, zip: "02108", place: {city: Boston, state: MA}}}
      Which city/unmatched: {attributes: {city: New York}}

  rejects an unknown zip code:
    send:
      Consume: {records: {id: 3, zip: "00000"}}
    expect:
      Reject: {records: {id: 3, zip: "00000"}}
