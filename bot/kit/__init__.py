"""What every feature is built from: cards, forms, taps, control ids, text and answering."""
