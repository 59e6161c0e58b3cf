-- deskhand.folded now spells these letters plainly, and a generated column changes only with its row.
UPDATE store.customers SET name = name WHERE searched ~ '[øłđðħıßæœþ]';
