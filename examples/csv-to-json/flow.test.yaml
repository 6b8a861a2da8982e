cases:
  converts a file and renames it:
    send:
      Read: {file: in/products.csv}
    expect:
      Write:
        attributes: {filename: products.json, record.count: 2}
        absent: [failure.reason]
        records:
          - {sku: "007", name: Kettle, price: 24.90}
          - {sku: "112", name: "Mug, large", price: 6.50}

  quarantines a broken file unchanged:
    send:
      Read: {file: in/broken.csv}
    expect:
      Convert/failure: 1
      Quarantine: {file: in/broken.csv, attributes: {filename: broken.csv}}
