# Model-labelled: a language model wrote these messages and what they expect.
data: demo
pack: workshop
cases:
  - name: en-diagnosis-then-quote
    turns:
      - {say: "Customer says the Q5 makes a scraping noise whenever she slows down for the lights", skills: diagnose-vehicle, says: guide pins}
      - {say: "OK, price that up", status: needs_confirmation, says: [brake discs, guide pins]}
    database: {"SELECT count(*) FROM workshop.orders": 0}
  - name: en-job-to-hand-over
    turns:
      - {say: "Book 沪A12345 in for new front rotors and slider pins", skills: repair-vehicle, status: needs_confirmation, says: [brake discs, guide pins]}
      - {say: "Customer's happy with that, go ahead", says: WO-1001}
      - {report: done}
      - {report: passed, status: answered, says: WO-1001}
    database: {"SELECT stock FROM workshop.parts WHERE sku = 'DISC-MLB'": 10}
  - name: en-quote-declined
    turns:
      - {say: "What would a new battery come to on the A6?", status: needs_confirmation, says: battery}
      - {say: "No, he'll leave it for now", actions: [{state: declined}]}
    database: {"SELECT count(*) FROM workshop.orders": 0}
  - name: en-substitute-part
    turns:
      - {say: "The A4 needs an ignition coil", confirmed: true, says: WO-1001}
      - {report: done}
      - {report: passed, says: second source}
  - name: en-no-part-stops-the-order
    turns:
      - {say: "Fit a new aircon compressor to the Q3", confirmed: true, says: [compressor, manager]}
  - name: en-which-vehicle
    turns:
      - {say: "Oil service for the A3 please", status: needs_input}
      - {say: "沪F00007", status: needs_confirmation, says: [沪F00007, oil]}
  - name: en-service-history
    turns:
      - {say: "What did we do to the Q5 last time it was in?", skills: vehicle-records, says: scored, actions: []}
  - name: en-manual
    turns:
      - {say: "What's the minimum pad thickness before we have to change them?", skills: workshop-manual, says: 3 mm, actions: []}
  - name: en-compound-codes-and-history
    turns:
      - {say: "Pull the fault codes on the A4, and show me the A6's service history", says: [P0302, Jump-started], actions: []}
  - name: en-compound-status-and-repair
    turns:
      - {say: "Have we got any open work orders? Also the Q7 needs an oil change", tools: [query_work_orders, create_work_order], status: needs_confirmation, says: oil}
  - name: en-compound-repair-not-offered
    turns:
      - {say: "Replace the pads and the windscreen on the Q7", says: windscreen, actions: []}
    database: {"SELECT count(*) FROM workshop.orders": 0}
