CREATE SCHEMA knowledge;

CREATE TABLE knowledge.documents (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    pack text NOT NULL,
    name text NOT NULL,
    family text NOT NULL,  -- the name without its language, which translations share
    language text NOT NULL,
    title text NOT NULL,
    sections integer NOT NULL,
    digest text NOT NULL,
    stored_at timestamptz NOT NULL DEFAULT now(),
    UNIQUE (pack, name)
);
CREATE INDEX ON knowledge.documents (pack, family);

CREATE TABLE knowledge.passages (
    id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES knowledge.documents ON DELETE CASCADE,
    section_no integer NOT NULL,
    part integer NOT NULL,  -- its place in the section
    section text NOT NULL,
    keywords text NOT NULL,
    text text NOT NULL,
    UNIQUE (document_id, section_no, part)
);

-- Postgres's own text search neither splits Chinese nor knows how rare a word is.
CREATE TABLE knowledge.postings (
    pack text NOT NULL,
    term text COLLATE "C" NOT NULL,
    passage_id bigint NOT NULL REFERENCES knowledge.passages ON DELETE CASCADE,
    strength real NOT NULL
);
CREATE INDEX ON knowledge.postings (pack, term) INCLUDE (passage_id, strength);
CREATE INDEX ON knowledge.postings (passage_id);

-- A plain array, cast when searched, so that this works without pgvector and for any model's size.
CREATE TABLE knowledge.embeddings (
    passage_id bigint REFERENCES knowledge.passages ON DELETE CASCADE,
    space text,  -- which model at which address; vectors of two spaces cannot be compared
    embedding real[] NOT NULL,
    PRIMARY KEY (passage_id, space)
);
