CREATE TABLE shelves (id INTEGER PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE books (
  id INTEGER PRIMARY KEY,
  title VARCHAR(80) NOT NULL,
  pages INTEGER,
  shelf INTEGER REFERENCES shelves (id)
);

INSERT INTO shelves (name) VALUES ('Garden'), ('Kitchen'), ('Workshop');
INSERT INTO books (title, pages, shelf) VALUES
  ('Pruning Fruit Trees', 180, 1),
  ('A Year of Soups', 240, 2),
  ('Bread at Home', 320, 2),
  ('Sharpening Hand Tools', 96, 3),
  ('Saving Seeds', 150, 1);
