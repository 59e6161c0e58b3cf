# Model-labelled: a language model wrote these messages and what they expect.
data: demo
pack: market
cases:
  - name: en-market-backpack-within-budget
    turns:
      - {say: "I'm after a backpack that can cope with rain, 60 dollars tops", skills: cross-border-shopping, says: [Hiking Backpack, at most $60, estimate], never_says: Daypack}
  - name: en-market-material-refused
    turns:
      - {say: "Need a new water bottle but I'm done with plastic ones", says: Stainless Steel Water Bottle, never_says: Botol minum plastik}
  - name: en-market-one-platform
    turns:
      - {say: "What mugs has kumoichi got?", tools: {item_search: {platform: kumoichi}}, says: Porcelain Mug, never_says: Stoneware}
  - name: en-market-destination
    turns:
      - {say: "Can you find me a desk lamp? It has to get to me in Germany", says: [delivered to Germany, Oak Desk Lamp]}
  - name: en-market-budget-too-low
    turns:
      - {say: "Headphones for no more than 3 bucks", says: nothing that fits, never_says: Noise Cancelling}
  - name: en-market-not-stocked
    turns:
      - {say: "I'd like to buy a kayak", tools: web_search, says: [found nothing, not set up]}
  - name: en-market-usual-prices
    turns:
      - {say: "Roughly what does a backpack cost these days?", skills: category-question, says: [sample of, median]}
  - name: en-market-outside-fact
    turns:
      - {say: "Am I allowed to take a power bank on a plane?", skills: outside-fact, says: not set up}
  - name: en-market-thanks
    turns:
      - {say: "Brilliant, thanks for your help!", tools: chat_fallback, never_says: Looking for}
  - name: en-market-change-of-mind
    turns:
      - {say: "Show me some dresses", says: [亚麻连衣裙, Gaun katun]}
      - {say: "Hmm, linen creases too much, so not that", says: not sure what you meant about linen, never_says: 亚麻连衣裙}
      - {say: "2", says: Gaun katun, never_says: 亚麻连衣裙}
  - name: en-market-remembered-dislike
    customer: c1001
    turns:
      - {say: "For future reference, I never buy leather", says: remember}
      - {say: "Find me a travel kit", says: Travel Set, never_says: Full Grain Leather}
  - name: en-market-compound-budget-material-and-place
    turns:
      - {say: "A sturdy travel set for my brother in Japan, under 50 dollars all in, and please no plastic or leather", says: [delivered to Japan, at most $50, Canvas], never_says: [Refillable Bottles, Full Grain, poliéster]}
  - name: en-market-compound-rating-and-platform
    turns:
      - {say: "Wireless earbuds or headphones with at least 4.4 stars, anywhere except qinghe", says: Noise Cancelling Headphones, never_says: [Kopfhörer, 声屿, 无线蓝牙耳机, イヤホン]}
  - name: en-market-compound-brand-and-requirement
    turns:
      - {say: "Looking for a rucksack, must be canvas, nothing by Halmwerk, budget is 45 euros", says: [Tas ransel kanvas, €45], never_says: [Laptop Sleeve, Hiking Backpack]}
  - name: en-market-compound-range-and-material
    turns:
      - {say: "A mug as a present, somewhere between 10 and 25 dollars, and I'd rather it wasn't wooden", says: [at least $10, at most $25, Stoneware Mug], never_says: Cangkir kayu}
