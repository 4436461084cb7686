"""What every feature is built from: cards, forms, control ids, text and answering."""
