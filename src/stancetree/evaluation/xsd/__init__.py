"""The experiments of Saha, Lakshmanan and Ng (2024), repeated."""
